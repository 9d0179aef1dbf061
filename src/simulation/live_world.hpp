#pragma once

#include "simulation/checkpointer.hpp"
#include "simulation/inbox.hpp"
#include "simulation/options.hpp"
#include "simulation/revision.hpp"
#include "simulation/settling.hpp"

namespace lifescope {

/// Which engine has the world.
struct EngineReport {
    EngineKind requested = EngineKind::automatic;
    EngineKind kind = EngineKind::automatic;
    std::string_view name;
    std::string device;
};

/// Keeps an engine at the present of a timeline.
///
/// The history is the truth, and the engine a cache of it. Whenever the engine does not hold the present (at
/// the start, after a leap in time, or after a reset of its device) the next use fills it by replaying. That
/// is the one way in which cells get into an engine, and the one way of recovering.
class LiveWorld {
public:
    struct Span {
        Generation from;
        Generation to;

        [[nodiscard]] double shareAt(const Generation& at) const { return shareOf(at - from, to - from); }
    };

    /// On the main thread. Refuses if no engine can hold the world.
    LiveWorld(EngineSource& source, MainThread& mainThread, Inbox& inbox, World world,
              const SimulationOptions& options);

    [[nodiscard]] History& history() { return history_; }
    [[nodiscard]] Timeline& timeline() { return history_.timeline; }
    [[nodiscard]] const Generation& generation() const { return history_.timeline.now().generation; }
    [[nodiscard]] const Grid& grid() const { return history_.timeline.origin().grid; }
    [[nodiscard]] const Rule& rule() const { return history_.timeline.origin().rule; }
    [[nodiscard]] const Revision& revision() const { return revision_; }
    [[nodiscard]] const EngineReport& engineReport() const { return report_; }
    [[nodiscard]] bool onDevice() const { return engine_ && engine_->facts().onDevice(); }
    /// Once a finite grid has settled.
    [[nodiscard]] std::optional<Generations> period() const;
    /// The same, however long it is; but a long one may be a multiple of the period.
    [[nodiscard]] std::optional<BigInteger> cycle() const;
    /// The generations that have been passed without stepping them, since the grid was known to repeat.
    [[nodiscard]] const BigInteger& skipped() const { return skipped_; }
    [[nodiscard]] BigInteger underWay() const { return engine_ ? engine_->facts().underWay() : 0; }
    /// The present's cells, if no engine has been given them yet. To convert a file, none need be.
    [[nodiscard]] const Cells* unloadedCells() const;

    /// Runs `work` on an engine that holds the present; and afresh, if the device is reset under it.
    void use(const Progress& progress, const std::function<void(Engine&)>& work);
    /// The same for the middle of other work: it returns false rather than fill the engine.
    bool tryUse(const std::function<void(Engine&)>& work);
    /// With no region, all of them. On a torus it may lie across the seams.
    Cells read(const std::optional<BigRect>& region, const Progress& progress);
    /// The whole of the present.
    World snapshot(const Progress& progress);

    /// Like Engine::advance(). Edits in the timeline's future are made again when their generation comes.
    Advance advance(BigInteger wanted, Seconds budget, const Progress& progress);
    /// Forwards only, reporting how far along `whole` it is. It can be cancelled at any generation on the
    /// way.
    void runTo(const Generation& goal, const Span& whole, const Progress& progress);
    /// Goes to the nearest place from which runTo() reaches the goal. If it refuses, nothing has changed.
    void leapToward(const Moment& goal, const Progress& progress);
    /// Call between steps, while the world is playing.
    void tendCheckpoints(const Progress& progress);

    void apply(Edit edit, const Progress& progress);
    void switchEngine(EngineKind kind, const Progress& progress);
    void countArrival() { ++revision_.arrivals; }

private:
    /// Waits, with the frames going on, until making such an engine will not hold them up.
    void prepare(EngineKind kind, const World& world, const Progress& progress);
    [[nodiscard]] bool engineRuns(const World& world) const;
    std::unique_ptr<EngineHost> makeEngine(EngineKind kind, const World& world);
    /// The one requested, if that suits the world.
    [[nodiscard]] EngineKind kindFor(const World& world) const;
    void adopt(std::unique_ptr<EngineHost> engine);
    void describeEngine();
    void replaceEngine();
    void passOnWarning(Engine& engine);

    void despiteResets(const std::function<void()>& work);
    void withPresent(const Progress& progress, const std::function<void()>& work);
    void fill(const Progress& progress);
    void paint(const Cells& added, const Cells& removed, const Progress& progress);
    void passDueEdits(const Progress& progress);

    EngineSource& source_;
    MainThread& mainThread_;
    Inbox& inbox_;
    const SimulationOptions& options_;
    History history_;
    Checkpointer checkpointer_{history_};
    std::unique_ptr<EngineHost> engine_;
    History::Present present_ = History::Present::lost;
    EngineReport report_;
    Revision revision_;
    Settling settling_;
    /// The Revision::edits that it goes with.
    std::uint64_t settlingSince_ = 0;
    BigInteger skipped_;
};

}  // namespace lifescope
