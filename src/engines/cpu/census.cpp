#include "engines/cpu/census.hpp"

#include <algorithm>

#include "engines/cpu/row_scans.hpp"

namespace lifescope {

Coordinate Census::squaresInRow(Size size) {
    return roundUp(size.width, coarsestFiniteScale.side()) / scale.side();
}

Census::Census(Size size)
    : rowLength_(squaresInRow(size)),
      counts_(new std::uint16_t[rowLength_ * divideUp(size.height, scale.side())]),
      totals_(divideUp(size.height, scale.side())) {}

Bytes Census::bytesFor(Size size) {
    return {divideUp(size.height, scale.side()) *
            (squaresInRow(size) * sizeof(std::uint16_t) + sizeof(decltype(totals_)::value_type))};
}

void Census::forget(Coordinate begin, Coordinate end) {
    std::fill(totals_.begin() + begin / scale.side(), totals_.begin() + divideUp(end, scale.side()),
              std::nullopt);
}

void Census::count(const BitGrid& cells, Coordinate row) {
    if (!totals_[row])
        totals_[row] = countSixteens(cells, row, std::span(&counts_[row * rowLength_], rowLength_));
}

void Census::reduceRow(const BitGrid& cells, Scale coarser, Point first, std::span<Density> densities) {
    const Coordinate ratio = coarser.side() / scale.side();
    const Coordinate top = first.y * ratio;
    const Coordinate bottom = std::min(top + ratio, std::ssize(totals_));
    for (Coordinate row = top; row < bottom; ++row) count(cells, row);
    reduceSixteens({&counts_[top * rowLength_ + first.x * ratio], rowLength_, bottom - top}, coarser,
                   densities);
}

}  // namespace lifescope
