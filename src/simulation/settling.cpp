#include "simulation/settling.hpp"

#include <algorithm>

namespace lifescope {

std::optional<Generation> Settling::appointment() const {
    if (!inquiry_) return std::nullopt;
    return inquiry_->from.generation + inquiry_->divisor;
}

void Settling::sample(const Generation& generation, std::uint64_t fingerprint) {
    if (period_ || (!samples_.empty() && generation <= samples_.back().generation)) return;
    if (inquiry_ && generation < *appointment()) return;
    if (inquiry_ && generation == *appointment()) {
        Generations& divisor = inquiry_->divisor;
        if (fingerprint == inquiry_->from.fingerprint) period_ = divisor;
        do ++divisor.count;
        while (divisor <= longestPeriod && inquiry_->multiple % divisor.count != 0);
        if (period_ || divisor > longestPeriod) inquiry_.reset();
        return;
    }

    inquiry_.reset();
    const auto twin = std::find_if(samples_.rbegin(), samples_.rend(),
                                   [&](const Sample& old) { return old.fingerprint == fingerprint; });
    if (twin != samples_.rend()) inquiry_ = {{generation, fingerprint}, generation - twin->generation, {1}};
    // Among so many samples, two must fall on the same phase of any period that is shorter.
    constexpr std::size_t samplesKept = 1024;
    samples_.push_back({generation, fingerprint});
    if (samples_.size() > samplesKept) samples_.pop_front();
}

}  // namespace lifescope
