// What earlier releases wrote, in tests/releases/, must open whole in this one.

#include "formats/library.hpp"
#include "support/viewing.hpp"
#include "viewer/settings.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("formats");

const std::filesystem::path firstRelease = LIFESCOPE_SOURCE "/tests/releases/1.0";

World opened(const std::string& name) {
    const Progress progress;
    return worldFrom(readPatternFile(firstRelease / name, progress));
}

TEST_CASE("release 1.0's pattern files open with their cells, place, rule, grid, generation and notes") {
    const auto engine = factory().make(EngineKind::sparse, {}, {});
    engine->apply(builtInPattern("acorn").cells, Ink::live);
    engine->step({700});
    const World torusWorld = opened("torus.rle");
    CHECK(torusWorld.grid == torus(64, 48));
    CHECK(torusWorld.rule == Rule::of("36", "23"));
    CHECK(torusWorld.generation.number == 100);
    CHECK(torusWorld.cells.bounds() == Rect::at({-30, -24}, {57, 48}));
    for (const std::string ending : {".rle", ".cells", ".lif", ".mc.gz"}) {
        INFO(ending);
        const World world = opened("acorn" + ending);
        CHECK(world.cells == engine->readAll());
        CHECK(world.generation.number == 700);
        CHECK(world.notes.author == "Charles Corderman, 1971");
        CHECK(world.notes == opened("acorn.rle").notes);
        CHECK(opened("torus" + ending) == torusWorld);
    }
}

TEST_CASE("release 1.0's settings and kept drawing come back") {
    const std::filesystem::path folder = firstRelease / "lifescope";
    CHECK(Settings::loadFrom(folder) == Settings{.look = {.theme = *valueIn(themes, "ember")}});
    REQUIRE(keptDrawingsIn(folder).size() == 1);
    TestViewer viewer({});
    viewer.carryOut(command::Restore{keptDrawingsIn(folder)[0]});
    CHECK(viewer.frame().grid == torus(200, 120));
    CHECK(viewer.frame().generation.number == 5);
    CHECK(viewer.cells().population() == 119);
}

}  // namespace
}  // namespace lifescope::testing
