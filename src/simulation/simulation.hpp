#pragma once

#include <deque>

#include "simulation/command_runner.hpp"
#include "simulation/frame_maker.hpp"
#include "simulation/ticket.hpp"

namespace lifescope {

/// The one owner of a world. Front ends post commands to it and ask it for frames; they never see an engine.
///
/// It has a thread of its own, which carries out the commands in order, each as a plain blocking function,
/// and plays when there are none. A frame that is asked for meanwhile is made when the work next reports its
/// progress. All of its methods are for the main thread, which does a GPU engine's work while it waits in
/// them.
class Simulation {
public:
    /// Refuses if no engine can hold the world. It starts paused.
    Simulation(EngineSource& engines, World world, SimulationOptions options);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    /// Cancels what is still to do.
    ~Simulation();

    Ticket post(Command command);
    /// Returns whether it is done.
    bool await(const Ticket& ticket, Seconds patience);

    /// It takes effect at once, ahead of any commands. The simulation pauses itself if stepping is refused.
    void setPace(const Pace& pace);
    [[nodiscard]] Pace pace() const;

    /// Asks for a frame, and waits so long for it. Returns the latest that there is.
    std::shared_ptr<const Frame> frame(const FrameRequest& request, Seconds patience);
    [[nodiscard]] const std::shared_ptr<const Frame>& latest() const { return latest_; }
    /// Whether latest() answers the last request, and comes after every command and all long work.
    [[nodiscard]] bool caughtUp() const { return latestIsFinal_ && commandsShown_ == commandsPosted_; }

    /// What to tell the user, if it has been busy for long enough to notice.
    [[nodiscard]] std::optional<Activity> activity() const;
    /// What has gone wrong outside any command.
    [[nodiscard]] Inbox& inbox() { return inbox_; }
    [[nodiscard]] const Inbox& inbox() const { return inbox_; }
    /// Call when no command is left. Refuses if an unsaved drawing could not be kept.
    void finishKeeping() { keeper_.finish(); }

private:
    struct Job {
        Command command;
        Ticket ticket;
    };
    struct Request {
        FrameRequest wishes;
        std::uint64_t number = 0;
        Stopwatch age;
    };
    struct Answer {
        Frame frame;
        std::uint64_t request = 0;
        std::uint64_t commandsDone = 0;
        bool amidWork = false;
    };

    // These run on the simulation's thread.
    void serve(const std::stop_token& stop);
    void carryOut(const Job& job);
    void takeTurn();
    /// Pauses if it fails.
    void play(const std::function<void()>& work);
    void hear(const Activity& activity);
    void publish(Frame frame, const Request& request, bool amidWork);
    [[nodiscard]] Progress progressFor(std::stop_token stop);

    const SimulationOptions options_;
    MainThread mainThread_;
    Inbox inbox_;

    // The simulation's thread's.
    LiveWorld world_;
    DrawingKeeper keeper_{options_.drawingsFolder, inbox_};
    CommandRunner runner_{world_, keeper_};
    Statistics statistics_;
    Player player_{world_};
    FrameMaker frameMaker_{world_, statistics_, player_};
    std::uint64_t commandsDone_ = 0;
    /// The Revision::leaps of the last picture.
    std::uint64_t leapsShown_ = 0;
    /// How long to step for at a time until the next request. Nothing, if it must wait for that.
    Seconds sliceBetweenFrames_{};

    // Shared.
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Job> jobs_;
    Pace pace_;
    std::optional<Request> request_;
    /// The time that has been passed on for playing, and not yet played.
    std::optional<Seconds> elapsed_;
    std::vector<Answer> answers_;
    Activity activity_;
    std::optional<Stopwatch> busyFor_;
    Stopwatch activityAge_;
    /// For checkpoints, which give way to any command.
    std::stop_source idleWork_;
    std::atomic<std::uint64_t> requestAnswered_ = 0;
    std::atomic<bool> stopped_ = false;

    // The main thread's.
    std::shared_ptr<const Frame> latest_;
    bool latestIsFinal_ = false;
    std::uint64_t requestsMade_ = 0;
    std::uint64_t commandsPosted_ = 0;
    std::uint64_t commandsShown_ = 0;

    std::jthread thread_;
};

}  // namespace lifescope
