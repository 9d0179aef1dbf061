#pragma once

#include "analysis/stepper.hpp"
#include "core/world.hpp"

namespace lifescope {

/// A world's live cells as the analysis takes them: tiles of one state, within reach of the origin.
struct Specimen {
    /// Refuses one whose objects have no meaning by themselves, and a tree that is too large to spell out.
    explicit Specimen(const World& world);
    /// The first half of that, which needs no cells.
    static void requireObjects(const Rule& rule, const Grid& grid);

    std::shared_ptr<const Pattern> cells;
    /// What their places are counted from. It is (0, 0) unless they are far away.
    BigPoint origin;
    Stepper stepper;
};

}  // namespace lifescope
