#include "support/engines.hpp"
#include "support/sandbox.hpp"

#include <nlohmann/json.hpp>

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("cli");

using Json = nlohmann::json;

TEST_CASE("identify reports on a file, a name or a code, and refuses what has no objects") {
    const Sandbox sandbox;
    sandbox.write("seam.rle", "#CXRLE Pos=-5,-5\nx = 10, y = 3, rule = B3/S23:T10,10\no$bo$2o7bo!");
    const Json report = sandbox.report("lifescope identify seam.rle --json");
    for (const Json expected{{"kind", "spaceship"},
                             {"period", 4},
                             {"dx", 1},
                             {"dy", 1},
                             {"apgcode", "xq4_153"},
                             {"name", "glider"}};
         const auto& field : expected.items())
        CHECK(report[field.key()] == field.value());
    CHECK_SAYS(sandbox.run("lifescope identify --pattern xq4_6frc").output, "lightweight spaceship");
    CHECK(sandbox.report("lifescope identify --pattern diehard --json")["lifespan"] == 130);
    CHECK_SAYS(sandbox.run("lifescope identify --pattern brain-ship").errors, "two states");
    CHECK(sandbox.run("lifescope identify").status == 2);
}

TEST_CASE("a run on the plane stops where it settles, with its period, bounds and census") {
    const Sandbox sandbox;
    for (const std::string engine : {"auto", "sparse", "hashlife"}) {
        const Json report = sandbox.report(
            "lifescope run --pattern r-pentomino --until-settled --census --json -o a.rle --engine " +
            engine);
        CHECK(report["generation"] == 1103);
        CHECK(report["period"] == 2);
        CHECK(report["bounds"]["width"] == 501);
        CHECK(report["bounds"]["height"] == 525);
        CHECK(report["bounds"]["x"] == narrowed(sandbox.world("a.rle").cells.bounds().left));
        CHECK(report["census"]["xs4_33"] == 8);
        CHECK(report["active_cells"] == 0);
    }
    const Json capped =
        sandbox.report("lifescope run --pattern r-pentomino --until-settled --generations 1102 --json");
    CHECK(capped["generation"] == 1102);
    CHECK(capped["period"].is_null());
    CHECK(sandbox.report("lifescope run --pattern gabriels-p138 --until-settled --json")["generation"] == 0);
    CHECK_SAYS(
        sandbox.run("lifescope run --pattern diehard --until-settled --every 100 --population-csv -").output,
        "\n100,23\n130,0\n");

    const ScriptResult gun = sandbox.run("lifescope run --pattern gosper-gun --until-settled");
    CHECK(gun.status == 1);
    CHECK_SAYS(gun.errors, "no sign of settling");
}

TEST_CASE("a finite grid stops at the first generation that comes again, on every engine") {
    const Sandbox sandbox;
    for (const int seed : {1, 2, 3}) {
        const Grid grid = seed == 3 ? bounded(40, 33) : torus(40, 33);
        const std::string options =
            fmt::format("--size 40x33 --topology {} --seed {}", nameIn(topologyNames, grid.topology), seed);
        sandbox.run("lifescope run --generations 0 -o a.rle " + options);
        std::vector<Pattern> past;
        Pattern cells = *sandbox.world("a.rle").cells.expanded();
        for (; std::ranges::find(past, cells) == past.end(); cells = referenceAfter(cells, grid, {}, {1}))
            past.push_back(cells);
        const std::ptrdiff_t first = std::ranges::find(past, cells) - past.begin();
        for (const std::string& more : {std::string("--engine cpu"), std::string("--engine fragment"),
                                        fmt::format("--generations {}", past.size())}) {
            const Json report =
                sandbox.report(fmt::format("lifescope run --until-settled --json {} {}", options, more));
            CHECK(report["generation"] == first);
            CHECK(report["period"] == std::ssize(past) - first);
        }
    }
    CHECK(sandbox.report("lifescope run --pattern glider --size 37x31 --until-settled --json")["period"] ==
          4 * 37 * 31);
}

TEST_CASE("bounds are exact on a large grid, and counts may be powers anywhere") {
    const Sandbox sandbox;
    sandbox.write("a.lif", "#Life 1.06\n-1501 -999\n1403 1207\n");
    CHECK(sandbox.report(
              "lifescope run a.lif --size 2^12x3e3 --threads 2^1 --rule B3/S0 --generations 1 --json")
              ["bounds"] == Json{{"x", -1501}, {"y", -999}, {"width", 2905}, {"height", 2207}});
    CHECK(sandbox.report("lifescope run --size 8 --seed 1e6 --generations 0 --json")["seed"] == 1'000'000);
}

}  // namespace
}  // namespace lifescope::testing
