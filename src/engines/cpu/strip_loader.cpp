#include "engines/cpu/strip_loader.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/strip_loader.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/simd/word-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

using namespace cpu;
using RowList = std::span<std::uint64_t* const>;

HWY_INLINE std::uint8_t* bytesOf(std::uint64_t* words) {
    return reinterpret_cast<std::uint8_t*>(words);
}

/// One plane's bytes, and how far on the next plane's are.
template <class Byte>
struct Planes {
    Byte* first;
    Coordinate stride;
};

/// Copies so many bytes of each plane of some rows, and maybe more, up to `room`. The last of its moves may
/// overlap the one before.
template <Coordinate Length = 64>
HWY_INLINE void copyRows(Coordinate rows, Coordinate bytes, Coordinate room, auto from, auto to) {
    if constexpr (Length > 1)
        if (Length > room || Length >= 2 * bytes) return copyRows<Length / 2>(rows, bytes, room, from, to);
    constexpr Coordinate bytesAhead = 8192;
    // For 1, 2, or any more.
    const auto copyWith = [&](auto moves) HWY_ATTR {
        const hn::CappedTag<std::uint8_t, Length> lanes;
        const Coordinate last = bytes - Length;
        for (Coordinate row = 0; row < rows; ++row) {
            auto source = from(row);
            auto target = to(row);
#pragma GCC unroll 4
            for (int plane = 0; plane < planesPerBlock;
                 ++plane, source.first += source.stride, target.first += target.stride) {
                const auto move = [&](Coordinate first) HWY_ATTR {
                    for (Coordinate byte = 0; byte < Length; byte += hn::MaxLanes(lanes))
                        hn::StoreU(hn::LoadU(lanes, source.first + first + byte), lanes,
                                   target.first + first + byte);
                };
                move(0);
                for (Coordinate first = Length; moves > 2 && first < last; first += Length) {
                    __builtin_prefetch(source.first + first + bytesAhead, 0, 2);
                    move(first);
                }
                if (moves > 1) move(last);
            }
        }
    };
    if (bytes <= Length) return copyWith(std::integral_constant<int, 1>());
    if (Length < 64 || bytes <= 2 * Length) return copyWith(std::integral_constant<int, 2>());
    copyWith(std::integral_constant<int, 3>());
}

/// Loads one digit of one window.
class Loader {
public:
    Loader(const Grid& grid, const BitGrid& source, const Window& window, int halo, const StripLayout& layout,
           int digit)
        : grid_(grid),
          source_(source),
          left_(window.tiles.left - std::min(halo, 1)),
          right_(window.tiles.right + std::min(halo, 1)),
          halo_(halo),
          digit_(digit),
          stride_(layout.planeBytes()),
          room_(halo == 0 ? window.tiles.width() : stride_ - window.place + 1),
          columnZero_(8 * digit * layout.digitWords() + window.place - window.tiles.left) {}

    HWY_INLINE void load(Coordinate y, RowList rows) const {
        const Coordinate height = grid_.size.height;
        while (!rows.empty()) {
            Coordinate count = 1;
            const bool inGrid = 0 <= y && y < height;
            if (inGrid || (grid_.glued() && grid_.joinsEndsStraight())) {
                const Coordinate held = inGrid ? y : modulo(y, height);
                count = std::min<Coordinate>(std::ssize(rows), height - held);
                loadStraight(y, held, rows.first(count));
            } else if (grid_.glued()) {
                for (Coordinate column = left_; column < right_; column += 2)
                    loadGlued(rows[0], column, y, 0, cellsPerWord);
            }
            y += count;
            rows = rows.subspan(count);
        }
    }

private:
    HWY_INLINE void loadStraight(Coordinate y, Coordinate held, RowList rows) const {
        // What runs over the grid's sides is put right below, and what runs over the window's by the next
        // one.
        copyRows(
            std::ssize(rows), right_ - left_, room_,
            [start = source_.row(held, digit_) + left_, step = source_.rowBytes(),
             stride = source_.planeBytes()](Coordinate row) {
                return Planes<const std::uint8_t>{start + row * step, stride};
            },
            [list = rows.data(), start = columnZero_ + left_, stride = stride_](Coordinate row) {
                return Planes<std::uint8_t>{bytesOf(list[row]) + start, stride};
            });

        const Coordinate width = grid_.size.width;
        const Coordinate seam = width / cellsPerByte;
        const bool west = left_ < 0;
        const bool east = right_ > seam;
        if (!grid_.glued() || halo_ == 0) return;
        if (grid_.joinsSidesStraight() && seam > 0) {
            if (west) wrap<1>(held, rows, -1, width - cellsPerByte);
            if (east) (right_ - seam > 1 ? wrap<2>(held, rows, seam, 0) : wrap<1>(held, rows, seam, 0));
            return;
        }
        for (auto* row : rows) {
            if (west) loadGlued(row, -1, y, cellsPerByte - halo_, cellsPerByte);
            if (east) loadGlued(row, seam, y, 0, width % cellsPerByte + halo_);
            ++y;
        }
    }

    /// On a straight seam, where the 32 cells beyond an edge are those from column x of the same row. They go
    /// into so many bytes from `column`, after any of the grid's own that are there.
    template <int Bytes>
    HWY_INLINE void wrap(Coordinate held, RowList rows, Coordinate column, Coordinate x) const {
        const Coordinate own = column < 0 ? 0 : grid_.size.width % cellsPerByte;
        const Coordinate step = source_.rowBytes();
        for (Coordinate cell = 0; cell < planesPerBlock; ++cell) {
            const std::uint8_t* row = source_.row(held, digit_);
            const Coordinate from = ((x + cell) & 3) * source_.planeBytes() + (x + cell) / cellsPerByte;
            const Coordinate kept = own == 0 ? 0 : ((own + cell) & 3) * source_.planeBytes() + column;
            const Coordinate to = columnZero_ + ((own + cell) & 3) * stride_ + column;
            const Coordinate down = (x + cell) >> 2 & 7;
            const Coordinate up = (own + cell) >> 2;
            for (auto* target : rows) {
                std::uint16_t bits = 0;
                std::memcpy(&bits, row + from, sizeof bits);
                bits >>= down;
                if (own != 0) bits = bits << up | row[kept];
                std::memcpy(bytesOf(target) + to, &bits, Bytes);
                row += step;
            }
        }
    }

    /// On any seam. Of the 64 places from a column of bytes, it fills at least those from `begin` to `end`.
    HWY_INLINE void loadGlued(std::uint64_t* row, Coordinate column, Coordinate y, Coordinate begin,
                              Coordinate end) const {
        const RowBits cells = grid_.cellsFrom(
            {column * cellsPerByte + begin, y}, [&](Point cell) { return source_.cellsAt(cell, digit_); },
            end - begin);
        RowBits dealt = inPlanes(cells << begin);
        std::uint8_t* bytes = bytesOf(row) + (columnZero_ + column);
        for (int plane = 0; plane < planesPerBlock; ++plane, dealt >>= 16, bytes += stride_) {
            bytes[0] = dealt;
            if (end > cellsPerByte && column + 1 < right_) bytes[1] = dealt >> 8;
        }
    }

    const Grid& grid_;
    const BitGrid& source_;
    /// Columns of bytes, with the halo.
    Coordinate left_;
    Coordinate right_;
    int halo_;
    int digit_;
    Coordinate stride_;
    /// From its halo to the strip's side.
    Coordinate room_;
    /// Where in a strip's row the grid's first column would be.
    Coordinate columnZero_;
};

/// How many of the grid's rows a window has.
HWY_INLINE Coordinate heightOf(const Window& window, const BitGrid& cells) {
    return std::min(window.tiles.bottom * tileSize.height, cells.size().height) -
           window.tiles.top * tileSize.height;
}

}  // namespace

void loadStrip(const Grid& grid, const BitGrid& source, Strip strip, int halo, Coordinate top,
               const StripLayout& layout, RowList rows) {
    for (const Window& window : strip) {
        const Coordinate count =
            std::clamp<Coordinate>(heightOf(window, source) + halo - top, 0, std::ssize(rows));
        for (int digit = 0; digit < layout.digits; ++digit)
            Loader(grid, source, window, halo, layout, digit)
                .load(window.tiles.top * tileSize.height + top, rows.first(count));
    }
}

void storeStrip(const StripRows& rows, Strip strip, Coordinate top, BitGrid& target) {
    for (const Window& window : strip) {
        const Coordinate count = std::min(heightOf(window, target) - top, rows.count);
        for (int digit = 0; digit < rows.layout.digits && count > 0; ++digit)
            copyRows(
                count, window.tiles.width(), window.tiles.width(),
                [start = bytesOf(rows.plane(0, digit * planesPerBlock)) + window.place,
                 layout = rows.layout](Coordinate row) {
                    return Planes<const std::uint8_t>{start + row * 8 * layout.rowWords(),
                                                      layout.planeBytes()};
                },
                [start = target.row(window.tiles.top * tileSize.height + top, digit) + window.tiles.left,
                 step = target.rowBytes(), stride = target.planeBytes()](Coordinate row) {
                    return Planes<std::uint8_t>{start + row * step, stride};
                });
    }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(loadStrip);
HWY_EXPORT(storeStrip);

void cpu::loadRows(const Grid& grid, const BitGrid& source, Strip strip, int halo, Coordinate top,
                   const StripLayout& layout, std::span<std::uint64_t* const> rows) {
    HWY_DYNAMIC_DISPATCH(loadStrip)(grid, source, strip, halo, top, layout, rows);
}

void cpu::storeRows(const StripRows& rows, Strip strip, Coordinate top, BitGrid& target) {
    HWY_DYNAMIC_DISPATCH(storeStrip)(rows, strip, top, target);
}

void cpu::prefetchRows(const BitGrid& cells, Strip strip, Coordinate begin, Coordinate end) {
    const Coordinate stride = cells.planeBytes();
    for (const auto& [tiles, place] : strip) {
        const Coordinate top = tiles.top * tileSize.height;
        const Coordinate bottom =
            std::min({top + end, tiles.bottom * tileSize.height + deepest, cells.size().height});
        for (Coordinate y = std::max<Coordinate>(top + begin, 0); y < bottom; ++y) {
            const std::uint8_t* bytes = cells.row(y, 0);
            for (int plane = 0; plane < planesPerBlock; ++plane, bytes += stride) {
                __builtin_prefetch(bytes + tiles.left, 0, 2);
                if (tiles.width() > 16) __builtin_prefetch(bytes + tiles.right, 0, 2);
            }
        }
    }
}

}  // namespace lifescope
#endif
