// The part of the engine suite in which most of the world is asleep.

#include "core/transform.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "formats/grid_text.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

DensityImage farViewOf(Engine& engine, const DensityPatch& patch) {
    DensityImage image(patch.squares.size());
    engine.reduce(patch, image);
    return image;
}

void checkQuietWorld(Engine& engine, Dice& dice) {
    INFO(ruleText(engine.rule(), engine.grid()));
    const Rect area = engine.grid().bounds();
    CpuEngine judge(engine.grid(), engine.rule(), {1});
    judge.keepAwake();
    const auto place = [&](const Pattern& cells, Point corner) {
        const Pattern placed = cropped(translated(cells, corner), area);
        const Pattern covered = under(judge.readAll(), placed);
        for (Engine* each : {&engine, static_cast<Engine*>(&judge)}) {
            each->paint(covered, Ink::dead);
            each->paint(placed, Ink::live);
        }
    };
    Pattern ash;
    for (int count = 0; count < 150; ++count) {
        const Point corner = dice.pointIn(area);
        ash.add(translated(
            count % 2 == 0 ? Pattern{{0, 0}, {1, 0}, {2, 0}} : Pattern{{0, 0}, {1, 0}, {0, 1}, {1, 1}},
            corner));
    }
    place(ash, {});
    const std::array headings{cellsOf("bo$2bo$3o!"), cellsOf("bo$o$3o!"), cellsOf("3o$o$bo!"),
                              cellsOf("3o$2bo$bo!")};
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        if (round % 10 == 1) {
            // Bound for a corner, a side or an end.
            const int heading = round / 10 % 4;
            const auto inset = [&](Coordinate side) {
                return dice.oneIn(3) ? dice.between(0, side / 2) : dice.between(20, 40);
            };
            place(headings[heading],
                  {heading % 3 == 0 ? area.right - inset(area.width()) : area.left + inset(area.width()),
                   heading < 2 ? area.bottom - inset(area.height()) : area.top + inset(area.height())});
        }
        if (round % 25 == 19) place(dice.cellsIn(Rect::at({}, {9, 9}), engine.rule()), dice.pointIn(area));
        if (dice.oneIn(15)) engine.releaseScratch();
        // It may leave a pass part done.
        if (dice.oneIn(8))
            judge.step({engine.advance(dice.between(1, 40), Seconds{0}).done.nearest<std::uint64_t>()});
        const auto count =
            std::to_array<std::uint64_t>({1, 1, 1, 2, 3, 8, 31, 32, 64, 100})[dice.between(0, 9)];
        for (Coordinate turns = dice.between(1, 4); turns > 0; --turns) {
            engine.step({count});
            judge.step({count});
        }
        REQUIRE(engine.readAll() == judge.readAll());
        if (dice.oneIn(3)) continue;
        const Scale scale{4 + round % 2};
        const Rect whole = Rect::at({}, area.size()).coarsened(scale.square());
        const DensityPatch patch{scale, dice.oneIn(4) ? dice.rectIn(whole) : whole, {}};
        CHECK(farViewOf(engine, patch) == farViewOf(judge, patch));
        CHECK(engine.population() == judge.population());
    }
}

}  // namespace

void checkQuietWorlds(const EngineOn& make) {
    Dice dice(7);
    for (const char* grid : {"T1536,448", "T1313,417", "P1300,385", "T1281+500,401", "T1290,390-200",
                             "K1313*,401", "K1313,401*", "C1281,387", "S450", "T20,3000"})
        checkQuietWorld(*make(parseGrid(grid), {}), dice);
    // More states, and a background that flashes.
    for (const char* rule : {"LifeHistory", "B0123478/S0123467"})
        checkQuietWorld(*make(torus(1313, 417), ruleOf(rule)), dice);
}

}  // namespace lifescope::testing
