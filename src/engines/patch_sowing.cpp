#include "engines/patch_sowing.hpp"

#include "engines/cpu/cpu_engine.hpp"

namespace lifescope {

Cells sown(const SoupPatch& patch, ThreadCount threads) {
    if (!patch.soup.shaped()) return patch;
    // It is made a cell at a time, for which that engine has vectors and threads.
    CpuEngine seedbed({Topology::bounded, patch.size}, {}, threads);
    seedbed.seed(patch.soup, patch.size);
    return seedbed.readAll();
}

}  // namespace lifescope
