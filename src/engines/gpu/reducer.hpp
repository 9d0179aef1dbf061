#pragma once

#include "engines/gpu/kernel.hpp"

namespace lifescope {

/// Draws a region as strips that each touch about 2^28 cells, so that no one command runs for long.
void drawInStrips(const gl::Surface& target, const Rect& region, Coordinate cellsPerTexel);

/// Engine::reduce() on the device.
///
///     cells -> ahead.frag -> density_fine.frag or density_coarse.frag -> densities
///
/// The first shader steps two generations in its registers, and so disturbs no pass that is under way. Most
/// of its cost is fetching the cells, so for squares of 8 and more it counts them too, and they are not read
/// again.
class GpuReducer {
public:
    /// How many generations the gap must still be good for.
    static constexpr Generations depth{2};

    GpuReducer(const Grid& grid, GateSet gates) : grid_(grid), gates_(gates) {}

    /// Into an RG8 surface.
    void reduce(const gl::Surface& cells, const Rule& rule, const DensityPatch& patch,
                const gl::Surface& image);

private:
    void reduceStrip(const gl::Surface& cells, const Rule& rule, const DensityPatch& patch,
                     const gl::Surface& image);

    Grid grid_;
    GateSet gates_;
    gl::ProgramCache ahead_{"ahead.frag"};
    gl::ProgramCache fine_{"density_fine.frag"};
    gl::ProgramCache coarse_{"density_coarse.frag"};
    /// The two kinds of result of ahead.frag.
    std::optional<gl::Surface> changes_;
    std::optional<gl::Surface> counts_;
    std::optional<gl::Surface> packed_;
};

}  // namespace lifescope
