#pragma once

#include <deque>
#include <optional>
#include <span>

#include "core/engine.hpp"

namespace lifescope {

/// What the engines for finite grids share. Each keeps two copies of the grid as blocks (core/bits.hpp).
/// A pass reads the front copy and writes the back one, some generations on, and then they change places.
/// This class cuts passes into slices of a few milliseconds, keeps the next slice queued behind the one that
/// a device is doing, and turns Patterns into blocks and back.
///
/// Rows and blocks are counted from the grid's top-left cell.
class DenseEngine : public Engine {
public:
    using Engine::Engine;

    void finish() override;
    /// Cell updates a second in the latest slices, by the device's own clock.
    [[nodiscard]] double rate() const { return rate_; }
    /// From now on it steps every cell, even where nothing can change. It is for timing the kernel.
    void keepAwake() { keptAwake_ = true; }

    void clear() final;
    void seed(const Soup& soup, Size patch) final;
    void paint(const Pattern& cells, Ink ink) final;
    Pattern read(const Rect& region) final;

protected:
    struct Rows {
        Coordinate begin = 0;
        Coordinate end = 0;
    };

    struct Pass {
        Generations depth;
        Coordinate rows = 0;
        /// A slice starts at a multiple of this.
        Coordinate rowsTogether = 1;
        /// What it costs, beside a pass with nothing asleep. Nothing, if only the device knows.
        std::optional<double> share = 1;
    };

    /// Blocks travel in rectangles whose top and bottom are multiples of this, even past the last row.
    static constexpr int rowsPerTransfer = 8;

    [[nodiscard]] bool keptAwake() const { return keptAwake_; }

    /// Forgets the work done towards the next generation.
    void dropPass() { pass_.reset(); }

    /// Plans a pass of at least 1 and at most `wanted` generations.
    virtual Pass beginPass(Generations wanted) = 0;
    virtual void stepRows(const Pass& pass, Rows rows) = 0;
    /// Makes the back copy the front one.
    virtual void endPass(const Pass& pass) = 0;
    /// Runs `slice`, which calls the three above. The answer is how long its work took.
    virtual Pending<Seconds> timed(const std::function<void()>& slice);

    virtual void fill(const Soup& soup) = 0;
    /// The blocks are in reading order, each with those of its other digits after it. Cells beyond the grid's
    /// edges may hold anything, and must be given back as they were.
    virtual void download(const Rect& region, std::span<Block> blocks) = 0;
    virtual void upload(const Rect& region, std::span<const Block> blocks) = 0;

private:
    /// A slice that the device has been given, and may not have finished.
    struct Slice {
        /// With each pass weighed by its share.
        double updates = 0;
        bool guessed = false;
        Pending<Seconds> cost;
    };

    Seconds work(const BigInteger& wanted, Seconds budget, BigInteger& done) final;
    /// Waits until no more than one slice, or else this much work, is still to do.
    void waitForRoom(Seconds backlog);
    Seconds retireOldest();
    /// Does about so many cell updates, of at most `wanted` generations, and notes them in the slice.
    Generations submit(Generations wanted, double planned, Slice& slice);
    [[nodiscard]] Rect blocksUnder(const Rect& cells) const;
    void paintWithin(const Rect& area, const Pattern& cells, Ink ink);

    std::optional<Pass> pass_;
    Coordinate rowsDone_ = 0;
    std::deque<Slice> slices_;
    /// It starts low enough for any device.
    double rate_ = 1e9;
    /// For passes whose share is not known.
    double guessedShare_ = 1;
    bool keptAwake_ = false;
};

}  // namespace lifescope
