#include "viewer/notices.hpp"

#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {

void Notices::show(std::string_view text, Message::Kind kind) {
    current_ = {printable(text), kind};
    age_ = {};
}

void Notices::showAll(const std::vector<Message>& messages) {
    if (messages.empty()) return;
    Message all;
    for (const auto& [text, kind] : messages) {
        if (all.text.find(text) == std::string::npos) all.text += (all.text.empty() ? "" : "; ") + text;
        all.kind = std::max(all.kind, kind);
    }
    show(all.text, all.kind);
}

bool Notices::attempt(const std::function<void()>& work) {
    const auto failure = failureOf(work);
    if (failure) show(*failure, Message::Kind::refusal);
    return !failure;
}

const Message* Notices::current() const {
    const bool shown =
        current_ && age_.elapsed() < Seconds{current_->kind == Message::Kind::news ? 2.5 : 8.0};
    return shown ? &*current_ : nullptr;
}

}  // namespace lifescope
