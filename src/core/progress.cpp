#include "core/progress.hpp"

#include <atomic>
#include <future>

namespace lifescope {

void Progress::inBackground(const std::function<void(const Progress&)>& work) const {
    std::atomic<double> fraction = 0;
    const Progress inner(stop_, [&](const Activity& activity) { fraction = activity.fraction; });
    std::future<void> result = std::async(std::launch::async, work, std::cref(inner));
    while (result.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready)
        unstoppable().report(fraction);
    result.get();
}

}  // namespace lifescope
