#include <set>

#include "core/text.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("core");

using CellSet = std::set<std::pair<Coordinate, Coordinate>>;

CellSet setOf(const Pattern& pattern) {
    CellSet cells;
    pattern.forEachCell([&](Point cell) { cells.emplace(cell.y, cell.x); });
    return cells;
}

Pattern mapped(const Pattern& pattern, const std::function<Point(Point)>& map) {
    Pattern result;
    pattern.forEachCell([&](Point cell) { result.add(map(cell)); });
    return result;
}

TEST_CASE("a pattern holds exactly the cells that were added, at any coordinates") {
    Dice dice(1);
    for (const Coordinate far : {Coordinate{0}, -(Coordinate{1} << 59)}) {
        Pattern pattern;
        CellSet expected;
        Rect bounds;
        for (int count = 0; count < 3000; ++count) {
            const Point cell = dice.pointIn({far - 130, -70, far + 130, 70});
            pattern.add(cell);
            expected.emplace(cell.y, cell.x);
            bounds = bounds.united(Rect::at(cell, {1, 1}));
        }
        CHECK(setOf(pattern) == expected);
        CHECK(pattern.population() == expected.size());
        CHECK(pattern.bounds() == bounds);
        for (Coordinate x = far - 140; x < far + 140; ++x)
            CHECK(pattern.contains({x, -3}) == expected.contains({-3, x}));
    }
}

TEST_CASE("runs are whole, across words") {
    Pattern pattern = line({-70, 3}, {129, 3});
    pattern.add({131, 3});
    pattern.add({132, 4});
    std::vector<Rect> runs;
    pattern.forEachRun([&](Point first, Coordinate length, State /*state*/) {
        runs.push_back(Rect::at(first, {length, 1}));
    });
    CHECK(runs == std::vector<Rect>{{-70, 3, 130, 4}, {131, 3, 132, 4}, {132, 4, 133, 5}});
}

TEST_CASE("transforms agree with doing it cell by cell") {
    Dice dice(2);
    for (int round = 0; round < 20; ++round) {
        const Pattern pattern = Soup{dice.seed(), 0.2}.fill(dice.rectIn({-150, -100, 150, 100}));
        const Point offset = dice.pointIn({-200, -200, 200, 200});
        const Grid grid = torus(dice.between(1, 150), dice.between(1, 150));
        CHECK(translated(pattern, offset) == mapped(pattern, [&](Point cell) { return cell + offset; }));
        CHECK(fitted(pattern, grid) == mapped(pattern, [&](Point cell) { return grid.wrapped(cell); }));
        CHECK(transformed(transformed(pattern, Symmetry::turnClockwise), Symmetry::turnAnticlockwise) ==
              pattern);
    }
    CHECK(transformed({{2, 1}}, Symmetry::turnClockwise) == Pattern{{-1, 2}});
    CHECK(transformed({{2, 1}}, Symmetry::flipLeftRight) == Pattern{{-2, 1}});
    CHECK(transformed({{2, 1}}, Symmetry::flipUpDown) == Pattern{{2, -1}});
}

TEST_CASE("a line has no gaps") {
    Dice dice(3);
    for (int round = 0; round < 50; ++round) {
        const Point to = dice.pointIn({-90, -90, 90, 90});
        const Pattern cells = line({}, to);
        CHECK(cells.contains({}));
        CHECK(cells.contains(to));
        CHECK(cells.population() == std::max(std::abs(to.x), std::abs(to.y)) + 1);
    }
}

TEST_CASE("a block deals column 4b + p to bit b of plane p, and back") {
    for (int column = 0; column < cellsPerBlock; ++column) {
        std::array<RowBits, 2> words{};
        words.at(column / 64) = RowBits{1} << column % 64;
        Block expected{};
        expected.at(column % 4) = 1U << column / 4;
        CHECK(toBlock(words[0], words[1]) == expected);
        CHECK(toRowBits(expected) == words);
    }
}

TEST_CASE("a soup has its density, and no likeness to itself or to the next seed's") {
    const Rect region{0, 0, 1024, 1024};
    const auto shareOf = [&](const Pattern& cells) {
        return static_cast<double>(cells.population()) / (1 << 20);
    };
    for (const double density : {0.0, 0.01, 0.3, 0.5, 0.875, 1.0})
        CHECK(std::abs(shareOf(Soup{4, density}.fill(region)) - density) < 0.002);
    const Pattern soup = Soup{4}.fill(region);
    for (const Pattern& other : {Soup{5}.fill(region), Soup{4 + (1ULL << 32)}.fill(region),
                                 translated(soup, {1, 0}), translated(soup, {0, 1})})
        CHECK(std::abs(shareOf(without(soup, other)) - 0.25) < 0.003);
}

TEST_CASE("a seed means what it has always meant") {
    CHECK(clipboardText(Soup{1}.fill({0, 0, 16, 2}), {}) ==
          "x = 15, y = 2, rule = B3/S23\nobo4b2ob2o2bo$4o5b3obo!\n");
}

TEST_CASE("text from outside loses its control characters and bad bytes") {
    CHECK(printable("a\033[31m\tb\xC2\x9B caf\xC3\xA9 \xE9") == "a\uFFFD[31m b\uFFFD caf\u00E9 \uFFFD");
}

}  // namespace
}  // namespace lifescope::testing
