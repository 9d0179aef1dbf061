#pragma once

#include "engines/cpu/pipeline.hpp"
#include "engines/cpu/square_counts.hpp"
#include "engines/dense_engine.hpp"
#include "engines/simd/workers.hpp"

namespace lifescope {

/// Steps a finite grid with the processor's vector instructions (row_layout.hpp), a band of rows to each
/// thread, many generations for each trip through memory (pipeline.hpp). It needs no GL.
class CpuEngine final : public DenseEngine {
public:
    CpuEngine(const Grid& grid, const Rule& rule, ThreadCount threads);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::cpu; }
    [[nodiscard]] std::string device() const override;
    [[nodiscard]] Bytes memory() const override {
        return {2 * BitGrid::bytesFor(grid().size, rule().digits()).count};
    }

    Population population() override;
    std::uint64_t fingerprint() override;
    void releaseScratch() override;
    void reduce(const DensityPatch& patch, DensityImage& image) override;

private:
    Pass beginPass(Generations wanted) override;
    void stepRows(const Pass& pass, Rows rows) override;
    void endPass(const Pass& pass) override;
    void fill(const Soup& soup) override;
    void download(const Rect& region, std::span<Block> blocks) override;
    void upload(const Rect& region, std::span<const Block> blocks) override;

    /// Shares the rows out in bands of at least `fewestRows`, or keeps them if threads would not pay.
    void inBands(Rows rows, Coordinate cellsPerRow, Coordinate fewestRows,
                 const std::function<void(Rows, int)>& task);

    /// Calls visit(top row, live cells, accented cells) for each `height` of the rows, which is a power of
    /// two up to 16.
    void sortCells(Rows rows, Coordinate height, int worker,
                   const std::function<void(Coordinate, const RowBlock&, const RowBlock&)>& visit);
    void showStatesIn(const DensityPatch& patch, Rows rows, DensityImage& image) const;
    /// Counts those of these rows of squares that are not known.
    void countSquares(Rows rows, int worker);

    /// Calls visit(block's index in the region, plane, the plane's bytes) for the region's rows in the grid.
    void forEachPlane(const Rect& region, auto visit);

    Workers workers_;
    BitGrid front_;
    BitGrid back_;
    SquareCounts counts_;
    Pipeline::Kernels kernels_;
    /// One of each for each worker. A ring holds the latest rows of sortCells().
    std::vector<Pipeline> pipelines_;
    std::vector<BitGrid> rings_;
    bool inPlace_ = false;
};

}  // namespace lifescope
