#include "engines/cpu/row_scans.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/row_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/simd/word-inl.hpp"

// The plain loops here are left to the compiler, which vectorises them for each instruction set in turn.
HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

using cpu::BitGrid;

namespace {

/// Fills the first digit, with make(row, plane, first block, how many, their 32 bits each).
HWY_INLINE void fillRows(BitGrid& cells, Coordinate begin, Coordinate end, auto make) {
    constexpr Coordinate bytesAtOnce = 64;
    const Coordinate bytes = cells.planeBytes();
    for (Coordinate y = begin; y < end; ++y) {
        for (int plane = 0; plane < planesPerBlock; ++plane) {
            std::uint8_t* row = cells.row(y, 0) + plane * bytes;
            for (Coordinate first = 0; first < bytes; first += bytesAtOnce) {
                std::array<std::uint32_t, bytesAtOnce / 4> blocks;
                const Coordinate count = std::min(bytesAtOnce, bytes - first);
                if (count == bytesAtOnce) {
                    make(y, plane, first / 4, blocks.size(), blocks);
                    std::memcpy(row + first, blocks.data(), bytesAtOnce);
                } else {
                    make(y, plane, first / 4, divideUp(count, 4), blocks);
                    std::memcpy(row + first, blocks.data(), count);
                }
            }
            row[bytes - 1] &= cells.bitsInGrid(plane, bytes - 1);
        }
    }
}

/// Apart, since GCC 12 does not vectorise it within other loops.
HWY_NOINLINE RowBits cellsOfPlane(const ShapedSoup& soup, Point first) {
    return soup.cellsFrom<planesPerBlock>(first);
}

}  // namespace

void seedRows(BitGrid& cells, Coordinate begin, Coordinate end, const Soup& soup) {
    const std::uint32_t odds = soup.odds();
    const std::uint32_t lowestDigit = soup.lowestDigit();
    const std::uint32_t seedLow = soup.seedLow();
    const std::uint32_t seedHigh = soup.seedHigh();
    fillRows(cells, begin, end,
             [&](std::uint32_t row, int plane, std::uint32_t first, std::uint32_t count, auto& bits)
                 HWY_ATTR {
                     const std::uint32_t rowKey = glsl::soupRowKey(seedLow, seedHigh, row);
                     std::remove_reference_t<decltype(bits)> keys;
                     bits.fill(glsl::soupStart(odds));
#pragma GCC unroll 1
                     for (std::uint32_t block = 0; block < count; ++block)
                         keys[block] = glsl::soupWordKey(rowKey, row, first + block, plane);
                     for (std::uint32_t place = lowestDigit; place < glsl::oddsDigits; ++place) {
#pragma GCC unroll 1
                         for (std::uint32_t block = 0; block < count; ++block)
                             bits[block] = glsl::soupDigit(bits[block], keys[block], odds, place);
                     }
                 });
}

void seedShapedRows(BitGrid& cells, Coordinate begin, Coordinate end, const ShapedSoup& soup) {
    fillRows(cells, begin, end,
             [&](Coordinate y, int plane, Coordinate first, Coordinate count, auto& bits) HWY_ATTR {
                 for (Coordinate block = 0; block < count; block += 2) {
                     const RowBits two = cellsOfPlane(soup, {(first + block) * cellsPerBlock + plane, y});
                     std::memcpy(&bits[block], &two, sizeof two);
                 }
             });
}

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    const std::uint8_t* const first = cells.row(begin, 0);
    const Coordinate digitBytes = cells.row(begin, 1) - first;
    auto counts = hn::Zero(Lanes{});
    for (Coordinate byte = 0, all = (end - begin) * cells.rowBytes(); byte < all; byte += 8 * laneCount) {
        Word any = Word::filled(0);
        for (int digit = 0; digit < cells.digits(); ++digit)
            any = any | Word::load(reinterpret_cast<const std::uint64_t*>(first + digit * digitBytes + byte));
        if (all - byte < 8 * laneCount) {
            std::array<std::uint64_t, laneCount> ours;
            for (Coordinate lane = 0; lane < laneCount; ++lane)
                ours[lane] = lowBits(8 * (all - byte) - 64 * lane);
            any = any & Word::load(ours.data());
        }
        counts = hn::Add(counts, hn::PopulationCount(any.bits));
    }
    return hn::GetLane(hn::SumOfLanes(Lanes{}, counts));
}

std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    const auto halves = static_cast<std::uint32_t>((end - begin) * cells.rowBytes() / 4);
    std::uint64_t hash = mixed(0, begin);
    for (int digit = 0; digit < cells.digits(); ++digit) {
        const std::uint8_t* bytes = cells.row(begin, digit);
        std::uint32_t sum = 0;
        for (std::uint32_t half = 0; half < halves; ++half) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, bytes + sizeof bits * half, sizeof bits);
            sum += glsl::scramble(bits + half * glsl::goldenRatio);
        }
        hash = mixed(hash, sum);
    }
    return mixed(hash, 0);
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(seedRows);
HWY_EXPORT(seedShapedRows);
HWY_EXPORT(countRows);
HWY_EXPORT(hashRows);

void cpu::seedRows(BitGrid& cells, Coordinate begin, Coordinate end, const Soup& soup) {
    HWY_DYNAMIC_DISPATCH(seedRows)(cells, begin, end, soup);
}

void cpu::seedShapedRows(BitGrid& cells, Coordinate begin, Coordinate end, const ShapedSoup& soup) {
    HWY_DYNAMIC_DISPATCH(seedShapedRows)(cells, begin, end, soup);
}

std::uint64_t cpu::countRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    return HWY_DYNAMIC_DISPATCH(countRows)(cells, begin, end);
}

std::uint64_t cpu::hashRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    return HWY_DYNAMIC_DISPATCH(hashRows)(cells, begin, end);
}

}  // namespace lifescope
#endif
