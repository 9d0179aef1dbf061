#pragma once

#include "simulation/engine_host.hpp"
#include "simulation/history.hpp"

namespace lifescope {

/// Decides when the engine's cells are worth a checkpoint, and copies them into the history.
class Checkpointer {
public:
    explicit Checkpointer(History& history) : history_(history) {}

    void noteStepping(Seconds cost) { steppedFor_ += cost; }
    /// Says that the engine has been filled afresh. It may be another one.
    void restart(const Engine& engine);

    enum class Need {
        /// Checkpoints take a small share of the stepping time.
        routine,
        /// This generation is likely to be wanted again, so one is taken unless replaying would be quicker.
        likely,
    };
    /// Takes one if it is due, while the engine stands still.
    void takeIfDue(EngineHost& engine, Need need, const Progress& progress);
    /// The same for a world that is being watched. An engine that can be copied at once runs on, while a
    /// little of the copy is read at each call.
    void tend(EngineHost& engine, const Progress& progress);

private:
    struct Copy {
        Copy(std::unique_ptr<EngineHost> twin, Change::Link made, Generation at)
            : engine(std::move(twin)), change(std::move(made)), generation(std::move(at)) {}

        std::unique_ptr<EngineHost> engine;
        Change::Link change;
        Generation generation;
        CellReader reader{*engine};
        Seconds cost{};
    };

    /// If so, there is room for it, and it will not be due again for a while.
    bool claim(const Engine& engine, Need need);
    void take(EngineHost& engine, const Progress& progress);

    History& history_;
    /// The time spent stepping since the last checkpoint, and what that one took.
    Seconds steppedFor_{};
    std::optional<Seconds> lastCost_;
    std::optional<Grid> grid_;
    std::unique_ptr<Copy> copy_;
};

}  // namespace lifescope
