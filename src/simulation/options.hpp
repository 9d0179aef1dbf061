#pragma once

#include <filesystem>

#include "core/engine.hpp"
#include "simulation/history.hpp"

namespace lifescope {

struct SimulationOptions {
    enum class Purpose {
        /// Someone is looking on, and may edit, so the world is never given up: if a graphics device keeps
        /// failing, even an engine that was named gives way to one on the processor.
        watching,
        /// Only the result matters. Nothing is remembered that is not needed to get there.
        computing,
        /// The same, but it may have to go back.
        searching,
    };

    EngineKind engine = EngineKind::automatic;
    Purpose purpose = Purpose::watching;
    Bytes historyBudget = defaultHistoryBudget();
    /// That which the world came from.
    std::filesystem::path file;
    /// Where unsaved drawings are kept. With none, they are not.
    std::optional<std::filesystem::path> drawingsFolder;

    /// How long to step for before looking up.
    [[nodiscard]] Seconds slice() const { return Seconds{purpose == Purpose::watching ? 0.012 : 0.1}; }
};

}  // namespace lifescope
