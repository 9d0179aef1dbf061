#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "gl/context.hpp"

namespace lifescope::gl {

/// A thread with a sibling of a context, for work that would hold up the frames. Drivers' own parallel
/// compiling would not do: Mesa still parses and optimises on the caller's thread.
class Background {
public:
    using Task = std::function<void(const std::shared_ptr<Context>&, const std::stop_token&)>;

    /// Refuses if the driver has no second context to give.
    explicit Background(const Context& context);

    /// Tasks run in turn, and must not throw. On destruction the present one is told to stop, and the rest
    /// are dropped.
    void add(Task task);

private:
    void serve(const std::stop_token& stop);

    std::shared_ptr<Context> context_;
    std::mutex mutex_;
    std::condition_variable_any added_;
    std::deque<Task> tasks_;
    std::jthread thread_;
};

}  // namespace lifescope::gl
