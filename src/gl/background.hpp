#pragma once

#include <optional>

#include "core/task_thread.hpp"
#include "gl/context.hpp"

namespace lifescope::gl {

/// A thread with a sibling of a context, for work that would hold up the frames. Drivers' own parallel
/// compiling would not do: Mesa still parses and optimises on the caller's thread.
class Background {
public:
    using Task = std::function<void(const std::shared_ptr<Context>&, const std::stop_token&)>;

    /// Refuses if the driver has no second context to give.
    explicit Background(const Context& context);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    /// Tasks run in turn, and must not throw. On destruction the present one is told to stop, and the rest
    /// are dropped.
    void add(Task task);

private:
    std::shared_ptr<Context> context_;
    std::optional<Context::Use> use_;
    TaskThread thread_;
};

}  // namespace lifescope::gl
