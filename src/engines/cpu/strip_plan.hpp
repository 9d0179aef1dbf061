#pragma once

#include <vector>

#include "engines/cpu/strip.hpp"

namespace lifescope::cpu {

/// Covers tiles with windows that do not overlap, and packs those into strips, so that they cost least to
/// step.
class StripPlan {
public:
    explicit StripPlan(const StripLayout& layout) : stripBytes_(layout.planeBytes()), folds_(!layout.wide) {}

    /// For those of the set that are in the region, and maybe others of the region. With no set, for all of
    /// it. The strips are valid until the next call.
    std::span<const Strip> cover(const Rect& region, const TileSet* tiles, int depth);

private:
    /// In cycles, roughly: to step so many bytes of some rows of tiles, and to copy a window in and out.
    [[nodiscard]] Coordinate costToStep(Coordinate bytes, Coordinate rows) const;
    [[nodiscard]] Coordinate costToCopy(Coordinate rows) const;
    /// Adds rectangles, and returns their cost.
    Coordinate cut(const Rect& region, const TileSet& tiles);
    /// Replaces the first rectangle with shorter ones, if they are cheaper side by side.
    void foldTallest();
    void pack();

    Coordinate stripBytes_;
    bool folds_;
    int depth_ = 0;
    std::vector<Rect> rectangles_;
    std::vector<Window> windows_;
    std::vector<Strip> strips_;
};

}  // namespace lifescope::cpu
