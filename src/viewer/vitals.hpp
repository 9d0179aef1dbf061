#pragma once

#include "viewer/ration.hpp"
#include "viewer/session.hpp"
#include "viewer/settling.hpp"

namespace lifescope {

/// The figures on the status line. Those that cost a pass over the grid are rationed while it runs, and a
/// device is not waited for: they are taken in at a later call.
class Vitals {
public:
    struct Count {
        Generations generation;
        std::uint64_t population = 0;
    };
    enum class Urgency { whenDue, now };

    /// Call after any change to the session, when its queue is idle.
    void examine(const Session& session, Urgency urgency);
    /// Call once a frame.
    void countFrame(Generations stepped);

    [[nodiscard]] std::uint64_t population() const { return counts_.empty() ? 0 : counts_.back().population; }
    /// The population over this timeline so far, in order.
    [[nodiscard]] const std::vector<Count>& counts() const { return counts_; }
    [[nodiscard]] const Settling& settling() const { return settling_; }
    [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }
    [[nodiscard]] double generationsPerSecond() const { return generationsPerSecond_; }

private:
    /// A summary that the engine has been asked for.
    struct Request {
        Generations generation;
        Pending<Summarised> answer;
    };

    void takeCount();
    void takeFingerprint();
    /// Until it has, the grid has not settled, and fingerprints would be wasted.
    [[nodiscard]] bool populationHasRecurred() const;

    Session::Revision seen_;
    std::optional<std::uint64_t> countedRevision_;
    std::optional<Request> count_;
    std::optional<Request> fingerprint_;
    Ration counting_{0.015};
    Ration hashing_{0.01};
    std::vector<Count> counts_;
    Settling settling_;

    Stopwatch interval_;
    double frames_ = 0;
    double generations_ = 0;
    double framesPerSecond_ = 0;
    double generationsPerSecond_ = 0;
};

}  // namespace lifescope
