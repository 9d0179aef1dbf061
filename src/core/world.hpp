#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine.hpp"

namespace lifescope {

/// What a pattern's file says about it. These are bytes as found, in no known encoding.
struct Notes {
    std::string name;
    std::string author;
    std::vector<std::string> comments;

    bool operator==(const Notes&) const = default;
};

/// A soup centred on the origin. On a finite grid its size is the grid's.
struct SoupPatch {
    Soup soup;
    Size size;

    bool operator==(const SoupPatch&) const = default;
};

/// All that is needed to start running, or to carry on.
struct World {
    Grid grid;
    Rule rule;
    Generations generation;
    Notes notes;
    Pattern cells;
    /// If set, it stands for the cells, so that a huge soup can be made where it will live.
    std::optional<SoupPatch> soup;

    bool operator==(const World&) const = default;

    /// Replaces the cells of an engine that has this world's grid.
    void fill(Engine& engine) const {
        if (soup) return engine.seed(soup->soup, soup->size);
        engine.clear();
        engine.paint(cells, Ink::live);
    }
};

}  // namespace lifescope
