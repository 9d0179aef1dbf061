#include "viewer/speed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lifescope {

const std::vector<Speed>& Speed::ladder() {
    static const std::vector<Speed> speeds = [] {
        std::vector<Speed> all;
        for (const std::uint64_t rate : {1, 2, 4, 8, 15, 30}) all.push_back({Unit::perSecond, {rate}});
        for (const std::uint64_t rate : {1, 2, 4, 8, 16, 64, 256, 1024})
            all.push_back({Unit::perFrame, {rate}});
        all.push_back({Unit::unlimited, Generations::most()});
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

void Playback::setRunning(bool running) {
    running_ = running;
    owed_ = {};
}

void Playback::setSpeed(const Speed& speed) {
    speed_ = speed;
    owed_ = {};
}

void Playback::tick(Seconds elapsed) {
    if (!running_) return;
    if (speed_.unit == Speed::Unit::perSecond) {
        double whole = 0;
        fraction_ = std::modf(
            fraction_ + std::min(elapsed.count(), 1.0) * static_cast<double>(speed_.count.count), &whole);
        owed_ = std::max(owed_, Generations{static_cast<std::uint64_t>(whole)});
    } else if (owed_.count == 0) {
        owed_ = speed_.count;
    }
}

}  // namespace lifescope
