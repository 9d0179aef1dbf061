#include "gl/background.hpp"

#include <future>

namespace lifescope::gl {

Background::Background(const Context& context) : context_(context.sibling()) {
    const auto start = std::make_shared<std::packaged_task<void()>>([this] { use_.emplace(*context_); });
    std::future<void> started = start->get_future();
    thread_.add([start](const std::stop_token&) { (*start)(); });
    // SDL and the window system are then left to the main thread.
    started.get();
}

Background::~Background() {
    thread_.add([this](const std::stop_token&) { use_.reset(); });
}

void Background::add(Task task) {
    thread_.add([this, task = std::move(task)](const std::stop_token& stop) {
        if (!stop.stop_requested()) task(context_, stop);
    });
}

}  // namespace lifescope::gl
