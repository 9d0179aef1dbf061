#pragma once

#include <filesystem>
#include <variant>

#include "analysis/identity.hpp"
#include "core/cell_algebra.hpp"
#include "core/engine.hpp"
#include "core/transform.hpp"
#include "core/world.hpp"

namespace lifescope {

class PopulationTable;

/// All that can be done to a world. Each acts on the world as it is when its turn comes, and one that is
/// refused changes nothing. Places are the camera's, so on a torus they may lie on any copy of the grid.
namespace command {

// Other worlds. Each of these can be undone.

/// A pattern file; or a PNG, whose brightness is sown as a soup.
struct Open {
    /// Whether it becomes the file in hand.
    enum class As { itself, copy };

    std::string path;
    As as = As::itself;
};
struct OpenClipboard {
    std::string text;
};
struct Begin {
    World world;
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
    Blend blend = Blend::add;

    bool operator==(const Stamp&) const = default;
};
/// The parts of one drag are undone together.
enum class Part { first, further };
/// It erases if its first part is on a cell in its own state.
struct Stroke {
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
/// Moves, flips or turns the cells of a region. Those that they land on come back, if they are moved on
/// before anything else happens.
struct Rearrange {
    BigRect region;
    /// Its size is the region's, turned if the cells are.
    BigRect goal;
    std::optional<Symmetry> symmetry;
    Part part = Part::first;
};
/// Gives Outcome::cells and Outcome::text. With no region, it is of them all.
struct Copy {
    enum class Original { kept, erased };

    std::optional<BigRect> region;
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

/// Runs to the first generation from which the world repeats, escaping ships aside, and gives
/// Outcome::period; or else stops at the cap. It must go back and forth to find that.
struct Settle {
    std::optional<Generation> cap;
};

// Questions, each about a region or else the whole world.

/// Gives Outcome::bounds.
struct Measure {
    std::optional<BigRect> region;
};
/// Gives Outcome::identity and Outcome::bounds.
struct Identify {
    BigRect region;
    /// Only the object that is nearest to this cell, and not all that the region has.
    std::optional<BigPoint> near;
};
/// Gives Outcome::census.
struct TakeCensus {
    std::optional<BigRect> region;
};

// The rest.

/// The file becomes the one in hand.
struct Save {
    /// With none, the one in hand; unless something else has written it since.
    std::optional<std::filesystem::path> path;
};
struct SwitchEngine {
    EngineKind kind;
};

}  // namespace command

using Command =
    std::variant<command::Open, command::OpenClipboard, command::Begin, command::Restore, command::Reseed,
                 command::Clear, command::Reshape, command::Stamp, command::Stroke, command::Refill,
                 command::Rearrange, command::Copy, command::Undo, command::Redo, command::Restart,
                 command::StepForward, command::StepBack, command::Seek, command::Settle, command::Measure,
                 command::Identify, command::TakeCensus, command::Save, command::SwitchEngine>;

/// A census, with where and when it was taken.
struct CensusReport {
    Census census;
    /// What its places are counted from.
    BigPoint origin;
    Generation generation;
};

/// What came of a command.
struct Outcome {
    enum class Status { done, refused, cancelled };

    Status status = Status::done;
    /// Why it was refused; for Copy, the cells as text; or for Save, the path.
    std::string text;
    Cells cells;
    /// The world's, afterwards.
    Generation generation;
    /// For Seek and Settle: the time spent stepping, until the device had done.
    Seconds stepping{};
    std::optional<BigInteger> period;
    /// The smallest rectangle around the cells.
    BigRect bounds;
    Identity identity;
    std::shared_ptr<const CensusReport> census;
};

}  // namespace lifescope
