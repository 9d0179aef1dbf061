#pragma once

#include <memory>

#include "core/units.hpp"
#include "engines/cpu/row_layout.hpp"

namespace lifescope {

/// Rows of cells, all dead at first. The memory is not touched until it is used.
class BitGrid {
public:
    explicit BitGrid(Size size);

    static Bytes bytesFor(Size size) {
        return {RowLayout(size.width).rowWords * size.height * sizeof(std::uint64_t)};
    }

    [[nodiscard]] const RowLayout& layout() const { return layout_; }
    [[nodiscard]] Coordinate height() const { return height_; }
    [[nodiscard]] std::uint64_t* row(Coordinate y) { return words_.get() + y * layout_.rowWords; }
    [[nodiscard]] const std::uint64_t* row(Coordinate y) const { return words_.get() + y * layout_.rowWords; }

private:
    struct Unmap {
        Bytes size;
        void operator()(std::uint64_t* words) const;
    };

    RowLayout layout_;
    Coordinate height_;
    std::unique_ptr<std::uint64_t, Unmap> words_;
};

}  // namespace lifescope
