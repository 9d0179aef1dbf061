#include "simulation/speed.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lifescope {

const std::vector<Speed>& Speed::ladder() {
    static const std::vector<Speed> speeds = [] {
        std::vector<Speed> all;
        for (const std::uint64_t rate : {1, 2, 4, 8, 15, 30}) all.push_back({Unit::perSecond, {rate}});
        for (const std::uint64_t rate : {1, 2, 4, 8, 16, 64, 256, 1024})
            all.push_back({Unit::perFrame, {rate}});
        // A settled plane costs nothing to step, and needs some limit to what it runs through in a frame.
        all.push_back({Unit::unlimited, {1 << 24}});
        return all;
    }();
    return speeds;
}

Speed Speed::faster() const {
    return *std::upper_bound(ladder().begin(), ladder().end() - 1, *this);
}

Speed Speed::slower() const {
    return *(std::lower_bound(ladder().begin() + 1, ladder().end(), *this) - 1);
}

std::string Speed::text() const {
    if (unit == Unit::unlimited) return "flat out";
    return fmt::format("{} gen a {}", count.count, unit == Unit::perSecond ? "second" : "frame");
}

}  // namespace lifescope
