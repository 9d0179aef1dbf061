#pragma once

#include <cstdint>

namespace lifescope {

/// Each counts up. A picture of the world is good while all stay the same.
struct Revision {
    /// Any change of the cells.
    std::uint64_t cells = 0;
    /// Any but a step forward.
    std::uint64_t edits = 0;
    /// A leap to an unrelated state, or to another engine.
    std::uint64_t leaps = 0;
    /// A move to a chain that did not begin with the same world.
    std::uint64_t worlds = 0;
    /// A world that came from a file.
    std::uint64_t arrivals = 0;

    bool operator==(const Revision&) const = default;

    void countEdit() {
        ++cells;
        ++edits;
    }
    void countLeap() {
        countEdit();
        ++leaps;
    }
};

}  // namespace lifescope
