#include "core/cell_algebra.hpp"
#include "formats/pattern_file.hpp"
#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("core");

const BigPoint far{(BigInteger(1) << 200) + 12345, -(BigInteger(3) << 130) - 7};

TEST_CASE("a tree is moved, cropped, bounded and counted as its tiles are") {
    Dice dice(1);
    for (int round = 0; round < 60; ++round) {
        const Rule rule = ruleOf(round % 3 == 0 ? "LifeHistory" : "B3/S23");
        const Pattern cells = dice.cellsIn(dice.rectIn(Rect::centred({400, 400})), rule);
        Forest forest(rule.digits());
        const Root root = planted(forest, cells);
        REQUIRE(patternOf(forest, root) == cells);
        CHECK(boundsOf(forest, root) == cells.bounds());
        CHECK(Counter(forest).count(root.node, root.level) == cells.population());

        // Some are whole leaves or more, which take a shorter way.
        const Point step = dice.pointIn(Rect::centred({90, 90}));
        const Point offset{step.x * (1 << dice.between(0, 9)), step.y * (1 << dice.between(0, 9))};
        CHECK(patternOf(forest, moved(forest, root, offset)) == translated(cells, offset));
        const Rect region = dice.rectIn(Rect::centred({500, 500}));
        CHECK(patternOf(forest, cropped(forest, root, region)) == cropped(cells, region));
    }
}

TEST_CASE("cells past 2^60 are combined and converted as those near the origin are") {
    Dice dice(2);
    const Rule rule = ruleOf("LifeHistory");
    for (int round = 0; round < 20; ++round) {
        const Pattern first = dice.cellsIn(dice.rectIn(Rect::centred({200, 200})), rule);
        const Pattern second =
            dice.cellsIn(dice.rectIn(Rect::centred({200, 200})), round % 2 == 0 ? rule : Rule{});
        const Cells farFirst = translated(Cells(first), far);
        const Cells farSecond = translated(Cells(second), far);
        if (first.empty()) continue;
        REQUIRE(farFirst.tree() != nullptr);
        CHECK(farFirst.bounds() == BigRect(first.bounds()).moved(far));
        CHECK(farFirst.highestState() == first.highestState());
        CHECK(farFirst != Cells(first));
        CHECK_SAYS(refusalOf([&] { std::ignore = farFirst.expanded(); }), "2^60");

        const auto back = [](const Cells& cells) { return *translated(cells, -far).expanded(); };
        CHECK(back(without(farFirst, farSecond)) == without(first, second));
        CHECK(back(under(farFirst, farSecond)) == under(first, second));
        CHECK(back(converted(farFirst, rule, {})) == converted(first, rule, {}));
    }
}

TEST_CASE("a vast tree goes through Macrocell and the clipboard, and no other format") {
    // A block in every 8x8 square of 2^300.
    std::string text = "[M2]\n#R B3/S23\n$.**$.**$\n";
    for (int level = 4; level <= 300; ++level) text += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    const World world = worldFrom(readPatternText(text, "blocks"));
    CHECK(world.cells.population() == BigInteger(4) << 2 * 297);
    CHECK(world.cells.bounds().left == 1 - (BigInteger(1) << 299));
    CHECK(world.cells.memory() < Bytes::mebibytes(1));
    CHECK(readPatternText(clipboardText(world.cells, {}), "copy").cells == world.cells);
    CHECK(clipboardText(translated(Cells(glider()), far), {}) == clipboardText(glider(), {}));

    const Sandbox sandbox;
    writePatternFile(sandbox / "a.mc", world, Progress());
    CHECK(sandbox.world("a.mc") == world);
    for (const char* name : {"a.rle", "a.cells", "a.lif.gz"})
        CHECK_SAYS(refusalOf([&] { writePatternFile(sandbox / name, world, Progress()); }), ".mc");
    CHECK(sandbox.files() == std::vector<std::string>{"a.mc"});
    CHECK_SAYS(refusalOf([&] {
                   worldFrom(readPatternText(text, "blocks"), {Size{64, 64}});
               }),
               "larger than the 64x64 grid");
}

}  // namespace
}  // namespace lifescope::testing
