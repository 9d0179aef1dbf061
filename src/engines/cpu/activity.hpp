#pragma once

#include <optional>

#include "core/generation.hpp"
#include "core/grid.hpp"
#include "engines/cpu/tile_set.hpp"

namespace lifescope::cpu {

/// Which tiles a pass must step.
///
/// A tile is *changed* if it may differ from two generations ago. A change travels a cell a generation at
/// most, so a tile that is further than a pass's depth from any has period 2 all through that pass, and is
/// asleep. If it slept through the last pass too, and the two depths add up to an even number, then the back
/// grid already holds what it will come to.
class Activity {
public:
    Activity(const Grid& grid, const Rule& rule);
    static Bytes bytesFor(Size size) { return {5 * TileSet::bytesFor(size).count}; }

    struct Pass {
        int depth;
        const TileSet& tiles;
        /// Of the whole grid.
        double share;
        /// Where to add the tiles that the pass changes. Null if it is not worth looking, or cannot be told.
        TileSet* changes;
        /// Whether the next pass will want this one's source, as its back grid.
        bool keepsSource;
    };

    /// Its depth is from 1 to `wanted`. A pass that was never ended is given up.
    Pass beginPass(Generations wanted);
    void endPass();
    /// That which was begun last.
    [[nodiscard]] Pass pass();

    /// Says that these cells of the front grid, counted from its corner, have been written.
    void noteEdit(const Rect& cells);
    /// A new world may be mostly quiet from the start.
    void lookAtOnce();
    void noteBackLost();
    /// Adds the tiles that may differ two generations on.
    void addChanging(TileSet& tiles) const;

private:
    /// Makes `reached` the tiles that are within `depth` of a changed one.
    void spread(int depth, TileSet& reached) const;

    Grid grid_;
    int deepest_;
    TileSet changed_;
    /// Those of the back grid that were awake in the last pass, or have been spoilt since. During a pass,
    /// those to step.
    TileSet outdated_;
    int lastDepth_ = 0;
    /// Whether the back grid is the generation that the front one was stepped from.
    bool backIsPrevious_ = false;
    int passesSinceLooking_ = 0;

    // These are of the pass in hand.
    int depth_ = 0;
    TileSet awake_;
    double share_ = 1;
    bool looking_ = false;
    TileSet found_;
};

}  // namespace lifescope::cpu
