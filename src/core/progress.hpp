#pragma once

#include <atomic>

#include "core/refusal.hpp"

namespace lifescope {

/// Shared by a long job and whoever waits for it, on any threads.
class Progress {
public:
    /// For the job. Throws once it has been cancelled.
    void report(double fraction) {
        if (cancelled_) throw Refusal("cancelled");
        fraction_ = fraction;
    }

    void cancel() { cancelled_ = true; }
    [[nodiscard]] double fraction() const { return fraction_; }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace lifescope
