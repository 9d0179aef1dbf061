#pragma once

#include "formats/pattern_file.hpp"

namespace lifescope {

/// What the user asks of a world, over and above what its file says.
struct Setup {
    std::optional<Size> size;
    std::optional<Topology> topology;
    std::optional<Rule> rule;
    /// It goes with the topology.
    Point shift;
};

constexpr Size defaultSoupSize{8192, 8192};

/// Refuses a pattern that is larger than its grid, and a rule that its grid cannot run.
World worldFrom(PatternFile file, const Setup& setup = {});

/// Refuses a symmetry that needs a square, in any other shape.
void requireRoomForSymmetry(const Soup& soup, Size size);

/// Along an endless side the soup is a patch, of the setup's size if it has one. A picture's has its shape.
World worldFrom(const Soup& soup, const Setup& setup);

/// Refuses a pattern that is larger than the grid.
void requireRoomOn(const Grid& grid, const BigSize& pattern);

/// The same, and one that would lie over an edge, unless the grid wraps.
void requireOnGrid(const Grid& grid, const BigRect& box);
/// The cells where they are if that is inside the grid, and otherwise in its middle. Refuses them if they
/// are larger than it.
Cells placedOn(const Grid& grid, Cells cells);

}  // namespace lifescope
