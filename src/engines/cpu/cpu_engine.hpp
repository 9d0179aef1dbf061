#pragma once

#include "engines/cpu/activity.hpp"
#include "engines/cpu/pipeline.hpp"
#include "engines/cpu/square_counts.hpp"
#include "engines/cpu/strip_plan.hpp"
#include "engines/dense_engine.hpp"
#include "engines/simd/workers.hpp"

namespace lifescope {

/// Steps a finite grid with the processor's vector instructions, a band of rows to each thread. It needs no
/// GL.
///
///     Activity --tiles that are awake--> StripPlan --strips--> Pipeline --rows--> the back grid
///
/// Pictures are made in the same way, from the tiles in view.
class CpuEngine final : public DenseEngine {
public:
    CpuEngine(const Grid& grid, const Rule& rule, ThreadCount threads);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::cpu; }
    [[nodiscard]] std::string device() const override;
    [[nodiscard]] Bytes memory() const override {
        return {2 * cpu::BitGrid::bytesFor(grid().size, rule().digits()).count};
    }

    Population population() override;
    std::uint64_t fingerprint() override;
    void releaseScratch() override;
    void reduce(const DensityPatch& patch, DensityImage& image) override;

private:
    /// The front grid or the back.
    struct Copy {
        cpu::BitGrid cells;
        cpu::SquareCounts counts;
    };

    /// The means to step strips of one width.
    struct Track {
        cpu::StripPlan plan;
        cpu::Pipeline pipeline;
    };
    /// What each thread has to itself: a narrow track, and for a large grid a wide one.
    using Worker = std::vector<Track>;

    Pass beginPass(Generations wanted) override;
    void stepRows(const Pass& pass, Rows rows) override;
    void endPass(const Pass& pass) override;
    void fill(const Soup& soup) override;
    void download(const Rect& region, std::span<Block> blocks) override;
    void upload(const Rect& region, std::span<const Block> blocks) override;

    /// Shares rows of any kind out in bands, of at least `fewestRows` where it can, or keeps them if threads
    /// would not pay.
    void inBands(Rows rows, Coordinate cellsPerRow, Coordinate fewestRows,
                 const std::function<void(Rows, Worker&)>& task);
    /// Adds up what `measure` gives for the cells of each row of tiles.
    std::uint64_t sumOverRows(const std::function<std::uint64_t(Rows)>& measure);

    [[nodiscard]] bool canStepInPlace(const cpu::Activity::Pass& plan, Rows rows) const;
    /// Takes a region's tiles, or those that are in a set, through a pipeline.
    static void sweep(Worker& worker, const Rect& region, const cpu::TileSet* tiles,
                      const cpu::Pipeline::Job& job,
                      const std::function<void(cpu::Strip, const cpu::Pipeline::Batch&)>& take);
    /// The same for a picture. It calls visit(strip, top, rows) for each `height` of the rows, which is a
    /// power of two up to a tile's.
    void sweepSorted(Worker& worker, const Rect& region, const cpu::TileSet* tiles, Coordinate height,
                     const std::function<void(cpu::Strip, Coordinate, const cpu::SortedRows&)>& visit) const;
    void showStatesIn(const DensityPatch& patch, Rows rows, DensityImage& image) const;
    void reduceNear(Worker& worker, const DensityPatch& patch, const Rect& squares,
                    DensityImage& image) const;
    void reduceFar(Worker& worker, const DensityPatch& patch, const Rect& squares, DensityImage& image);

    void noteEdit(const Rect& cells);
    /// Calls visit(block's index in the region, plane, the plane's bytes) for the region's rows in the grid.
    void forEachPlane(const Rect& region, auto visit);

    Workers threads_;
    Copy front_;
    Copy back_;
    cpu::Activity activity_;
    /// Whether the front's counts allow for what is about to change.
    bool lookedAhead_ = false;
    /// Whether the pass in hand has been written over its source.
    bool inPlace_ = false;
    std::deque<cpu::RowStepper> steppers_;
    std::vector<Worker> workers_;
};

}  // namespace lifescope
