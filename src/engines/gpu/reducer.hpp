#pragma once

#include "engines/gpu/fragment_kernel.hpp"

namespace lifescope {

/// Draws a region as strips that each touch about 2^28 cells, so that no one command runs for long.
void drawInStrips(const gl::Surface& target, const Rect& region, Coordinate cellsPerTexel);

/// Engine::reduce() on the device.
///
///     cells -> ahead.frag -> density_fine.frag or density_coarse.frag -> densities
///
/// The first shader steps two generations in its registers, where they are awake, and so disturbs no pass
/// that is under way. Most of its cost is fetching the cells, so for squares of 8 and more it counts them
/// too, and they are not read again. Rules with more states need no looking ahead, and density_states.frag
/// does it all.
class GpuReducer {
public:
    /// How many generations the gap must still be good for.
    static constexpr Generations depth{generationsAhead};

    GpuReducer(const Grid& grid, const Rule& rule, gl::Defines aheadDefines)
        : grid_(grid), rule_(rule), aheadDefines_(std::move(aheadDefines)) {}

    /// The macros of the shaders that look ahead: ahead.frag, and survey.frag too.
    static gl::Defines aheadDefinesFor(gl::Vendor vendor, Topology topology, const Rule& rule) {
        return tileDefines(steppingDefines(vendor, topology, rule), depth);
    }

    /// Into an RG8 surface.
    void reduce(const gl::Surface& cells, const gl::Surface& sleep, const DensityPatch& patch,
                const gl::Surface& image);

private:
    void reduceStrip(const gl::Surface& cells, const gl::Surface& sleep, const DensityPatch& patch,
                     const gl::Surface& image);

    Grid grid_;
    Rule rule_;
    gl::Defines aheadDefines_;
    gl::ProgramCache ahead_{"ahead.frag"};
    gl::ProgramCache fine_{"density_fine.frag"};
    gl::ProgramCache coarse_{"density_coarse.frag"};
    gl::ProgramCache states_{"density_states.frag"};
    /// The two kinds of result of ahead.frag.
    std::optional<gl::Surface> changes_;
    std::optional<gl::Surface> counts_;
    std::optional<gl::Surface> packed_;
};

}  // namespace lifescope
