// The program on a driver that poses as a real card's, and misbehaves: see programs/faulty_driver.cpp.

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("driver");

/// Just large enough for `auto` to take a GPU. Each frame is printed, with its population.
constexpr std::string_view watching = "term --size 1100x1000 --seed 1 --step 50";

TEST_CASE("a driver that gives only the version asked for still runs the compute engine") {
    const auto report = Sandbox().report(
        "DRIVER_NAME='NVIDIA Fake' lifescope_faulty run --engine compute --size 99 --generations 9 --json");
    CHECK(report["engine"] == "compute");
    CHECK(report["renderer"] == "NVIDIA Fake");
}

TEST_CASE("a device that gives wrong cells is refused by name, and auto goes on without it and says so") {
    const Sandbox sandbox;
    const ScriptResult right = sandbox.run(fmt::format("lifescope {} --engine cpu --frames 3", watching));
    const ScriptResult outcome = sandbox.run(
        fmt::format("DRIVER_NAME='AMD Fake' DRIVER_SKIPS=draw lifescope_faulty {} --frames 3", watching));
    CHECK(outcome.status == 0);
    CHECK(outcome.output == right.output);
    CHECK_SAYS(outcome.errors, "using the cpu engine: AMD Fake gives wrong cells");

    const ScriptResult named = sandbox.run(
        "DRIVER_SKIPS=compute lifescope_faulty run --engine compute --size 99 --generations 9 -o a.rle");
    CHECK(named.status == 1);
    CHECK_SAYS(named.errors, "gives wrong cells");
    CHECK(sandbox.files().empty());
}

TEST_CASE("auto starts on a quick kernel, passes over a wrong one, keeps the winner, and survives a reset") {
    const Sandbox sandbox;
    const auto report = sandbox.report(fmt::format(R"(
DRIVER_NAME='Intel Fake' DRIVER_SKIPS=compute DRIVER_RESET=reset lifescope_faulty {0} -o out.rle --json >frames 2>errors & program=$!
await 'grep -q "^Intel Fake.*	fragment, depth 2$" ~/.local/share/lifescope/kernels.txt && grep -q . errors'
echo 0 >reset; await 'grep -q restored errors'
kill $program; wait $program; tail -n 1 frames)",
                                                   watching));
    CHECK(report["engine"] == "fragment");
    CHECK_SAYS(sandbox.read("errors"), "so it is not used");
    sandbox.run(fmt::format("lifescope run --size 1100x1000 --seed 1 --generations {} -o right.rle",
                            report["generation"].get<std::uint64_t>()));
    CHECK(sandbox.world("out.rle") == sandbox.world("right.rle"));
}

TEST_CASE("a device that keeps being reset ends a run that named it, and nothing wrong is saved") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(R"(
DRIVER_RESET=reset lifescope_faulty run --size 300 --rule B34/S34 --engine fragment --generations 1e12 \
    --population-csv table -o out.rle 2>errors & program=$!
await 'test $(grep -c . errors) -ge 3 || { test -f reset || echo 400 >reset; false; }'
wait $program)");
    CHECK(outcome.status == 1);
    CHECK_SAYS(sandbox.read("errors"), "has been reset 3 times");
    CHECK_FALSE(std::filesystem::exists(sandbox / "out.rle"));
}

TEST_CASE("a reset at any point of a run, or of watching, changes nothing that comes out") {
    const Sandbox sandbox;
    sandbox.run("lifescope run --size 300x200 --seed 1 --generations 0 -o in.rle");
    for (const std::string_view command : {"run in.rle --generations 12 --every 3 --population-csv table",
                                           "term in.rle --step 3 --frames 5 >table"}) {
        sandbox.run(fmt::format("lifescope {} --engine cpu -o right.rle; mv table right", command));
        int resets = 0;
        for (int checks = 0; checks < 160; checks += 5) {
            INFO(command, ", after ", checks);
            const ScriptResult outcome =
                sandbox.run(fmt::format("rm -f out.rle table; echo {} >reset; DRIVER_RESET=reset "
                                        "lifescope_faulty {} --engine fragment -o out.rle",
                                        checks, command));
            INFO(outcome.errors);
            const bool reset = outcome.errors.find("was reset") != std::string::npos;
            // Until there is a world, there is none to restore.
            if (resets == 0 && reset && outcome.status == 1) continue;
            REQUIRE(outcome.status == 0);
            CHECK(sandbox.read("out.rle") == sandbox.read("right.rle"));
            CHECK(sandbox.read("table") == sandbox.read("right"));
            resets += reset ? 1 : 0;
        }
        CHECK(resets >= 3);
    }
}

}  // namespace
}  // namespace lifescope::testing
