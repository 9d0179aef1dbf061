#pragma once

#include "core/engine.hpp"
#include "engines/simd/workers.hpp"
#include "engines/sparse/tile_density.hpp"

namespace lifescope {

/// The infinite plane, and tubes and strips. It stores only tiles with life in or near them (tile.hpp), and
/// steps only the parts that a change can reach (batch.hpp).
///
/// A pass wakes those parts, steps them into batches, and then writes the batches back all at once. So it
/// can be left off at any point before that, with the last generation whole.
class SparseEngine final : public Engine {
public:
    /// advance(), seed() and paint() refuse, and change nothing, if they would take more than `memoryLimit`.
    SparseEngine(const Grid& grid, const Rule& rule, ThreadCount threads, Bytes memoryLimit);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::sparse; }
    [[nodiscard]] std::string device() const override;
    [[nodiscard]] Bytes memory() const override;

    void releaseScratch() override;
    void requireRoomFor(const Cells& cells) const override;
    [[nodiscard]] bool couldStepFrom(const Cells& cells) const override;
    void clear() override;
    void seed(const Soup& soup, Size patch) override;
    void paint(const Pattern& cells, Ink ink) override;
    Pattern read(const Rect& region) override;
    Population population() override;
    BigRect extent() override;
    void reduce(const DensityPatch& patch, DensityImage& image) override;

    [[nodiscard]] double tileCount() const { return static_cast<double>(tiles_.size()); }
    [[nodiscard]] bool hasRoomForTiles(double tiles, double wokenTiles) const;

private:
    using Tile = sparse::Tile;

    Seconds work(const BigInteger& wanted, Seconds budget, BigInteger& done) override;
    /// Returns whether the pass is ready to commit. If it throws, the cells are as they were.
    bool workOnPass(Generations wanted);
    void beginPass(int depth);
    /// Calls visit(place, rows, columns) for the cells within `depth` of a change, in each tile that has any.
    /// The place is counted in tiles from the change's.
    void forEachReached(const sparse::Change& change, int depth, auto visit) const;
    void wake(const sparse::Change& change, int depth);
    Tile& makeToWake(Pattern::TileIndex index);
    void freeIdleTiles();
    /// Returns whether the pass is ready to commit.
    bool stepSomeBatches();
    void commitPass();
    void runBatches(Coordinate begin, Coordinate end, const std::function<void(Coordinate)>& task);
    [[nodiscard]] std::vector<sparse::Suspect> suspectsIn(const Rect& region) const;
    void noteEdit(Tile& tile, const Pattern::Tile& cells);
    [[nodiscard]] Bytes bytesPerWokenTile() const;
    void requireRoomForTiles(double tiles, double wokenTiles) const;

    Workers workers_;
    Bytes memoryLimit_;
    sparse::TileMap tiles_;
    sparse::Setting setting_;
    /// It goes with the parity of the generation.
    sparse::Phase phase_ = sparse::Phase::even;

    /// All that differs from two generations ago.
    std::vector<sparse::Change> changes_;
    /// What was edited since the last pass.
    std::vector<sparse::Change> edits_;
    std::vector<Tile*> woken_;
    /// Those that waking made, which hold nothing until the pass is committed.
    std::vector<Tile*> made_;
    /// Those that the last pass stepped, which it may have emptied.
    std::vector<Tile*> stepped_;

    std::optional<sparse::Pass> pass_;
    std::vector<sparse::Batch> batches_;
    Coordinate batchesDone_ = 0;
};

}  // namespace lifescope
