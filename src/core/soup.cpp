#include "core/soup.hpp"

#include <cmath>
#include <random>

#include "core/shaped_soup.hpp"

namespace lifescope {

bool Soup::operator==(const Soup& other) const {
    return seed == other.seed && density == other.density && kind == other.kind &&
           symmetry == other.symmetry && (kind != SoupKind::picture || *picture == *other.picture);
}

std::uint32_t Soup::odds() const {
    return static_cast<std::uint32_t>(std::lround(density * glsl::certainOdds));
}

std::uint32_t Soup::lowestDigit() const {
    return std::countr_zero(odds());
}

Pattern Soup::fill(const Rect& region) const {
    Pattern cells;
    Pattern::Writer writer(cells);
    if (shaped()) {
        const ShapedSoup soup(*this, region.size());
        for (Point cell; cell.y < region.height(); ++cell.y)
            for (cell.x = 0; cell.x < region.width(); cell.x += cellsPerWord)
                writer.add(region.corner() + cell,
                           soup.cellsFrom<1>(cell) & lowBits(region.width() - cell.x));
        return cells;
    }
    const std::uint32_t chance = odds();
    const std::uint32_t lowest = lowestDigit();
    for (Coordinate row = 0; row < region.height(); ++row) {
        const std::uint32_t rowKey = glsl::soupRowKey(seedLow(), seedHigh(), row);
        for (Coordinate column = 0; column < region.width(); column += cellsPerBlock) {
            Block block{};
            for (int plane = 0; plane < planesPerBlock; ++plane) {
                const std::uint32_t wordKey = glsl::soupWordKey(rowKey, row, column / cellsPerBlock, plane);
                block[plane] = glsl::soupStart(chance);
                for (std::uint32_t place = lowest; place < glsl::oddsDigits; ++place)
                    block[plane] = glsl::soupDigit(block[plane], wordKey, chance, place);
            }
            auto words = toRowBits(block);
            words[0] &= lowBits(region.width() - column);
            words[1] &= lowBits(region.width() - column - cellsPerWord);
            writer.add(region.corner() + Point{column, row}, words);
        }
    }
    return cells;
}

std::uint64_t freshSeed() {
    std::random_device entropy;
    return std::uniform_int_distribution<std::uint64_t>(1, 999'999'999)(entropy);
}

}  // namespace lifescope
