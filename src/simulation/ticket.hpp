#pragma once

#include <atomic>
#include <stop_token>

#include "simulation/commands.hpp"

namespace lifescope {

/// A command that has been posted: a way to cancel it, and in time its outcome. Copies are the same ticket.
class Ticket {
public:
    [[nodiscard]] bool done() const { return state_->done; }
    /// Only once it is done.
    [[nodiscard]] const Outcome& outcome() const { return state_->outcome; }
    /// The command stops as soon as it can leave the world whole, unless it has got too far to.
    void cancel() const { state_->stop.request_stop(); }

private:
    friend class Simulation;

    struct State {
        std::stop_source stop;
        Outcome outcome;
        std::atomic<bool> done = false;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace lifescope
