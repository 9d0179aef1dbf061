#include "viewer/pending_commands.hpp"

#include <algorithm>

namespace lifescope {

void PendingCommands::post(Command command, Success success) {
    cancelSeeks();
    const Entry::Kind kind = std::holds_alternative<command::Seek>(command)   ? Entry::Kind::seek
                             : std::holds_alternative<command::Save>(command) ? Entry::Kind::save
                                                                              : Entry::Kind::other;
    entries_.push_back({simulation_.post(std::move(command)), kind, std::move(success)});
}

std::vector<std::string> PendingCommands::collect() {
    std::vector<std::string> refusals;
    while (!empty() && entries_.front().ticket.done()) {
        const Entry entry = std::move(entries_.front());
        entries_.pop_front();
        const Outcome& outcome = entry.ticket.outcome();
        switch (outcome.status) {
            case Outcome::Status::done:
                if (entry.success) notices_.attempt([&] { entry.success(outcome); });
                break;
            case Outcome::Status::refused:
                notices_.show(outcome.text, Message::Kind::refusal);
                refusals.push_back(outcome.text);
                break;
            case Outcome::Status::cancelled:
                if (entry.kind == Entry::Kind::save)
                    notices_.show("Cancelled; nothing was saved", Message::Kind::warning);
                break;
        }
    }
    return refusals;
}

void PendingCommands::cancelSeeks() {
    // Any before the last have been cancelled by the one after them.
    if (!empty() && entries_.back().kind == Entry::Kind::seek) entries_.back().ticket.cancel();
}

// What was queued behind the one that is seen, a save above all, would act on another world than was meant.
// The last goes first, so that none can start in the meantime.
void PendingCommands::cancelAll() {
    std::for_each(entries_.rbegin(), entries_.rend(), [](const Entry& entry) { entry.ticket.cancel(); });
}

std::vector<std::string> PendingCommands::finish() {
    cancelSeeks();
    std::vector<std::string> refusals;
    while (!empty()) {
        const Ticket first = entries_.front().ticket;
        const bool beforeSave =
            std::ranges::find(entries_, Entry::Kind::save, &Entry::kind) != entries_.end();
        if (!simulation_.await(first, Seconds{0.5}) && !beforeSave) first.cancel();
        for (std::string& refusal : collect()) refusals.push_back(std::move(refusal));
    }
    return refusals;
}

}  // namespace lifescope
