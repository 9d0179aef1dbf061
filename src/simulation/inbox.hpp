#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace lifescope {

/// A line for the user.
struct Message {
    enum class Kind { news, hint, warning, refusal };

    std::string text;
    Kind kind = Kind::news;
};

/// Where other threads leave messages for the main one.
class Inbox {
public:
    void add(Message message) {
        const std::lock_guard lock(mutex_);
        messages_.push_back(std::move(message));
    }
    [[nodiscard]] bool empty() const {
        const std::lock_guard lock(mutex_);
        return messages_.empty();
    }
    std::vector<Message> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(messages_, {});
    }

private:
    mutable std::mutex mutex_;
    std::vector<Message> messages_;
};

}  // namespace lifescope
