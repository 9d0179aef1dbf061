#pragma once

#include "engines/cpu/row_layout.hpp"
#include "platform/memory.hpp"

namespace lifescope {

/// Consecutive rows of a BitGrid.
struct RowBlock {
    const RowLayout& layout;
    const std::uint64_t* first;
    Coordinate count;

    [[nodiscard]] const std::uint64_t* plane(Coordinate row, int index) const {
        return first + row * layout.rowWords + layout.planeStart[index];
    }
};

/// Rows of cells, all dead at first. The memory is not touched until it is used.
class BitGrid {
public:
    explicit BitGrid(Size size, int digits = 1)
        : layout_(size.width, digits), height_(size.height), pages_(bytesFor(size, digits)) {}

    /// With a word to spare, for RowLayout::cellsAt().
    static Bytes bytesFor(Size size, int digits = 1) {
        return {(RowLayout(size.width, digits).rowWords * size.height + 1) * sizeof(std::uint64_t)};
    }

    [[nodiscard]] const RowLayout& layout() const { return layout_; }
    [[nodiscard]] Coordinate height() const { return height_; }
    [[nodiscard]] std::uint64_t* row(Coordinate y) { return words() + y * layout_.rowWords; }
    [[nodiscard]] const std::uint64_t* row(Coordinate y) const { return words() + y * layout_.rowWords; }
    [[nodiscard]] RowBits cellsAt(Point first, int digit) const {
        return layout_.cellsAt(row(first.y) + digit * layout_.digitWords, first.x);
    }
    [[nodiscard]] RowBlock rows(Coordinate first, Coordinate count) const {
        return {layout_, row(first), count};
    }

private:
    [[nodiscard]] std::uint64_t* words() const { return static_cast<std::uint64_t*>(pages_.data()); }

    RowLayout layout_;
    Coordinate height_;
    Pages pages_;
};

}  // namespace lifescope
