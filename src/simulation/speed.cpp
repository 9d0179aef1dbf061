#include "simulation/speed.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace lifescope {

const std::vector<Speed>& Speed::ladder() {
    static const std::vector<Speed> speeds = [] {
        std::vector<Speed> all;
        for (const int rate : {1, 2, 4, 8, 15, 30}) all.push_back({Unit::perSecond, rate});
        for (const int doublings : {0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20})
            all.push_back({Unit::perFrame, 1 << doublings});
        all.push_back(flatOut());
        return all;
    }();
    return speeds;
}

Speed Speed::faster() const {
    if (unit != Unit::perFrame) return *std::upper_bound(ladder().begin(), ladder().end() - 1, *this);
    return count.bitWidth() <= mostDoublings ? Speed{unit, BigInteger(1) << count.bitWidth()} : *this;
}

Speed Speed::slower() const {
    if (unit == Unit::perFrame && count > 1) return {unit, BigInteger(1) << ((count - 1).bitWidth() - 1)};
    if (unit == Unit::unlimited) return {Unit::perFrame, 1024};
    return *(std::lower_bound(ladder().begin() + 1, ladder().end(), *this) - 1);
}

std::string Speed::text() const {
    if (unit == Unit::unlimited) return "flat out";
    const bool longPower = count > 1024 && count.trailingZeros() == count.bitWidth() - 1;
    return fmt::format("{} gen a {}",
                       longPower        ? fmt::format("2^{}", count.trailingZeros())
                       : count < 10'000 ? count.text()
                                        : grouped(count),
                       unit == Unit::perSecond ? "second" : "frame");
}

}  // namespace lifescope
