#pragma once

#include <bit>
#include <cstring>

#include "core/bits.hpp"
#include "core/geometry.hpp"
#include "platform/memory.hpp"

namespace lifescope::cpu {

/// The cells that one byte of each plane holds between them.
constexpr Coordinate cellsPerByte = Coordinate{8} * planesPerBlock;

/// Rows of cells, all dead at first. The memory is not touched until it is used.
///
/// A row is its four planes (core/bits.hpp), each one unbroken string of bytes: bit b of plane p is column
/// 4b + p. So any run of 32 columns can be copied with no shifting. Bits past the last column are 0. If
/// states have several digits, there is a whole grid for each.
class BitGrid {
public:
    static_assert(std::endian::native == std::endian::little, "a plane is also read as words");

    BitGrid(Size size, int digits)
        : size_(size),
          digits_(digits),
          planeBytes_(divideUp(size.width, cellsPerByte)),
          rowBytes_(rowBytesFor(size.width)),
          pages_(bytesFor(size, digits)) {}

    static Bytes bytesFor(Size size, int digits) {
        return {static_cast<std::uint64_t>(rowBytesFor(size.width) * size.height * digits + 2 * margin)};
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int digits() const { return digits_; }
    [[nodiscard]] Coordinate planeBytes() const { return planeBytes_; }
    [[nodiscard]] Coordinate rowBytes() const { return rowBytes_; }

    [[nodiscard]] std::uint8_t* row(Coordinate y, int digit) { return bytes() + offsetOf(y, digit); }
    [[nodiscard]] const std::uint8_t* row(Coordinate y, int digit) const {
        return bytes() + offsetOf(y, digit);
    }

    /// The 64 cells from one rightwards, with anything past the end of its row.
    [[nodiscard]] RowBits cellsAt(Point first, int digit) const {
        const std::uint8_t* planes = row(first.y, digit);
        RowBits dealt = 0;
        for (Coordinate place = 0, x = first.x; place < planesPerBlock; ++place, ++x) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, planes + (x & 3) * planeBytes_ + (x >> 5), sizeof bits);
            dealt |= RowBits{bits >> (x >> 2 & 7) & 0xFFFF} << 16 * place;
        }
        return inReadingOrder(dealt);
    }

    /// Whether it is too large to stay in a core's own cache.
    [[nodiscard]] bool isLarge() const { return bytesFor(size_, digits_) > Bytes::mebibytes(4); }

    /// The bits of a plane's byte that are cells of the grid.
    [[nodiscard]] std::uint8_t bitsInGrid(int plane, Coordinate byte) const {
        return byte < 0 ? 0 : lowBits((size_.width + 3 - plane) / planesPerBlock - 8 * byte);
    }

private:
    /// In bytes, for reads that run over either end.
    static constexpr Coordinate margin = 64;

    /// Rows that are a large power of two apart would all compete for a few sets of the cache.
    static Coordinate rowBytesFor(Coordinate width) {
        const Coordinate bytes = planesPerBlock * divideUp(width, cellsPerByte);
        return bytes % 1024 == 0 ? bytes + 64 : bytes;
    }

    [[nodiscard]] std::uint8_t* bytes() const { return static_cast<std::uint8_t*>(pages_.data()); }
    [[nodiscard]] Coordinate offsetOf(Coordinate y, int digit) const {
        return margin + (digit * size_.height + y) * rowBytes_;
    }

    Size size_;
    int digits_;
    Coordinate planeBytes_;
    Coordinate rowBytes_;
    Pages pages_;
};

}  // namespace lifescope::cpu
