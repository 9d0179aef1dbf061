#pragma once

#include <functional>
#include <optional>

#include "core/units.hpp"
#include "simulation/inbox.hpp"

namespace lifescope {

/// The one message that is on show.
class Notices {
public:
    void show(std::string_view text, Message::Kind kind = Message::Kind::news);
    /// Warnings that come together are shown together.
    void showAll(const std::vector<Message>& messages);
    void dismiss() { current_.reset(); }
    /// Runs `work`, and shows its refusal. Returns whether there was none.
    bool attempt(const std::function<void()>& work);

    /// Its text is safe to show. Null once its time is up.
    [[nodiscard]] const Message* current() const;

private:
    std::optional<Message> current_;
    Stopwatch age_;
};

}  // namespace lifescope
