#pragma once

#include <filesystem>
#include <variant>

#include "core/engine.hpp"
#include "core/world.hpp"

namespace lifescope {

class PopulationTable;

/// All that can be done to a world. Each acts on the world as it is when its turn comes, and one that is
/// refused changes nothing. Places are the camera's, so on a torus they may lie on any copy of the grid.
namespace command {

// Other worlds. Each of these can be undone.

/// A pattern file; or a PNG, whose brightness is sown as a soup.
struct Open {
    std::string path;
};
/// A drawing that an earlier run kept.
struct Restore {
    std::filesystem::path path;
};
struct Reseed {
    /// Those of the world that is left. Without them it can still be gone back to, by replaying it.
    enum class Checkpoints { kept, dropped };

    Soup soup;
    /// By default, the same ones.
    std::optional<Grid> grid;
    std::optional<Rule> rule;
    Checkpoints checkpoints = Checkpoints::kept;
};
struct Clear {};
/// Keeps the generation and whatever is not given; and the cells, as far as the rule has their states. If
/// they would not fit, it is refused.
struct Reshape {
    std::optional<Rule> rule;
    std::optional<Topology> topology;
    /// With a topology and no size, a side that had no end gets room for the pattern to grow.
    std::optional<Size> size;
    /// It goes with the topology.
    Point shift;
};

// Edits.

/// Refused if the cells would lie over a dead edge, or lap themselves on a torus.
struct Stamp {
    Cells cells;
    BigPoint at;
    /// That which their states are meant for.
    Rule rule;
};
/// The parts of one stroke are undone together. It erases if its first part is on a cell in its own state.
struct Stroke {
    enum class Part { first, further };

    Cells cells;
    BigPoint at;
    Part part = Part::first;
    State state = 1;
};
/// Replaces a region with the cells that a soup gives it, or with none.
struct Refill {
    BigRect region;
    std::optional<Soup> soup;
};
/// Gives Outcome::cells and Outcome::text.
struct Copy {
    enum class Original { kept, erased };

    BigRect region;
    Original original = Original::kept;
};

// Time.

struct Undo {};
struct Redo {};
struct Restart {};
struct StepForward {};
struct StepBack {};
/// Forwards or back, though not to before the world began. If cancelled, it stops where it has got to.
struct Seek {
    Generation generation;
    /// Gets the rows that fall due on the way. It is the simulation's until the command is done.
    PopulationTable* table = nullptr;
};

// The rest.

struct Save {
    std::filesystem::path path;
};
struct SwitchEngine {
    EngineKind kind;
};

}  // namespace command

using Command =
    std::variant<command::Open, command::Restore, command::Reseed, command::Clear, command::Reshape,
                 command::Stamp, command::Stroke, command::Refill, command::Copy, command::Undo,
                 command::Redo, command::Restart, command::StepForward, command::StepBack, command::Seek,
                 command::Save, command::SwitchEngine>;

/// What came of a command.
struct Outcome {
    enum class Status { done, refused, cancelled };

    Status status = Status::done;
    /// Why it was refused; or for Copy, the cells as text.
    std::string text;
    Cells cells;
    /// For Seek: the time spent stepping, until the device had done.
    Seconds stepping{};
};

}  // namespace lifescope
