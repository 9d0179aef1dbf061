#pragma once

#include "simulation/simulation.hpp"
#include "viewer/notices.hpp"

namespace lifescope {

/// The commands that a user has given and not yet heard the end of.
class PendingCommands {
public:
    using Success = std::function<void(const Outcome&)>;

    PendingCommands(Simulation& simulation, Notices& notices) : simulation_(simulation), notices_(notices) {}

    /// A run to a generation is cut short by whatever comes after it.
    void post(Command command, Success success = {});
    /// Tells of those that have ended: a refusal becomes a notice. Returns the refusals.
    std::vector<std::string> collect();
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    void cancelSeeks();
    void cancelAll();
    /// For quitting: waits for them all, and cancels one that goes on for long, unless a save depends on it.
    /// Returns the refusals. One does not stop the rest.
    std::vector<std::string> finish();

private:
    struct Entry {
        enum class Kind { seek, save, other };

        Ticket ticket;
        Kind kind;
        Success success;
    };

    Simulation& simulation_;
    Notices& notices_;
    std::deque<Entry> entries_;
};

}  // namespace lifescope
