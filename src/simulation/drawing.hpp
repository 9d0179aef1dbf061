#pragma once

#include "core/world.hpp"

namespace lifescope {

/// Cells changed by hand at one generation. It has only those that really changed, so it can be taken back.
struct Edit {
    Generation generation;
    Cells added;
    Cells removed;

    bool operator==(const Edit&) const = default;
};

/// A world and the edits made to it. Life is deterministic, so that is enough to get any generation back.
struct Drawing {
    World origin;
    std::vector<Edit> edits;

    bool operator==(const Drawing&) const = default;
};

/// Tells one piece of a user's work from another. Each is kept by itself until it is saved.
enum class DrawingId : std::uint64_t {};

}  // namespace lifescope
