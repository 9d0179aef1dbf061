#include "core/shaped_soup.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("core");

double densityIn(const Pattern& cells, const Rect& region) {
    return static_cast<double>(cropped(cells, region).population()) /
           static_cast<double>(region.size().area());
}

TEST_CASE("a soup has just the symmetry that it is given, whether its side is odd or even") {
    using enum SoupSymmetry;
    for (const Coordinate side : {64, 65}) {
        for (const SoupKind kind : {SoupKind::uniform, SoupKind::continents, SoupKind::blobs}) {
            for (const Named<SoupSymmetry>& named : soupSymmetryNames) {
                const SoupSymmetry symmetry = named.value;
                INFO(std::string(named.name), " ", side);
                const Pattern cells = Soup{7, 0.5, kind, symmetry}.fill(Rect::at({}, {side, side}));
                const auto mapped = [&](const Pattern& from, Symmetry how, Point back) {
                    return translated(transformed(from, how), back);
                };
                const Pattern turned = mapped(cells, Symmetry::turnClockwise, {side - 1, 0});
                CHECK((turned == cells) == needsSquare(symmetry));
                CHECK((mapped(turned, Symmetry::turnClockwise, {side - 1, 0}) == cells) ==
                      (symmetry != none && symmetry != mirror));
                CHECK((mapped(cells, Symmetry::flipLeftRight, {side - 1, 0}) == cells) ==
                      (symmetry >= mirror));
                CHECK((mapped(cells, Symmetry::flipUpDown, {0, side - 1}) == cells) ==
                      (symmetry >= twoMirrors));
            }
        }
    }
}

TEST_CASE("a gradient's density rises evenly to the one asked for") {
    const Pattern cells = Soup{1, 0.8, SoupKind::gradient}.fill({0, 0, 1000, 500});
    for (Coordinate left = 0; left < 1000; left += 100)
        CHECK(densityIn(cells, {left, 0, left + 100, 500}) ==
              doctest::Approx(0.8 * (left + 50) / 1000).epsilon(0.01));
}

TEST_CASE("continents and blobs have both land and sea, and no seam at a torus's edges") {
    for (const SoupKind kind : {SoupKind::continents, SoupKind::blobs}) {
        // The edges should differ by as little as rows and columns elsewhere do.
        double across = 0;
        double within = 0;
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            const Shades map = ShapedSoup({seed, 0.5, kind}, {1600, 900}).map;
            const auto [width, height] = map.size;
            CHECK(std::ranges::count(map.values, 0) > map.size.area() * 4 / 10);
            CHECK(std::ranges::count(map.values, 255) > map.size.area() / 10);
            const auto step = [&](Coordinate from, Coordinate to) {
                return std::abs(map.values[from] - map.values[to]);
            };
            for (Coordinate y = 0; y < height; ++y) {
                across += step(y * width, y * width + width - 1);
                within += step(y * width + width / 3, y * width + width / 3 + 1);
            }
            for (Coordinate x = 0; x < width; ++x) {
                across += step(x, (height - 1) * width + x);
                within += step(height / 3 * width + x, (height / 3 + 1) * width + x);
            }
        }
        CHECK(across < 2 * within);
    }
}

TEST_CASE("a picture keeps its shape, and at its own size is exact") {
    const auto picture = std::make_shared<Shades>(Shades{{3, 2}, {255, 0, 255, 0, 255, 0}});
    const Soup soup{1, 1, SoupKind::picture, SoupSymmetry::none, picture};
    CHECK(soup.fill({0, 0, 3, 2}) == Pattern{{0, 0}, {2, 0}, {1, 1}});
    CHECK(soup.fill({0, 0, 7, 2}) == Pattern{{2, 0}, {4, 0}, {3, 1}});
}

TEST_CASE("every kind of soup can be laid out at any size") {
    const auto picture = std::make_shared<Shades>(Shades{{2, 1}, {255, 255}});
    for (const SoupKind kind :
         {SoupKind::continents, SoupKind::gradient, SoupKind::blobs, SoupKind::picture}) {
        for (const Size size : {Size{1, 1},
                                {2, 3},
                                {1, Grid::longestSide},
                                {Grid::longestSide, 5},
                                {Grid::longestSide, Grid::longestSide}}) {
            const ShapedSoup soup({1, 0, kind, SoupSymmetry::halfTurn, picture}, size);
            CHECK(Size{Shades::longestSide, Shades::longestSide}.holds(soup.map.size));
            CHECK(soup.cellsFrom<1>({size.width - 1, size.height - 1}) == 0);
        }
    }
}

}  // namespace
}  // namespace lifescope::testing
