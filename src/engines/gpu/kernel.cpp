#include "engines/gpu/kernel.hpp"

namespace lifescope {

void useOnCells(const gl::Program& program, const Grid& grid, const gl::Surface& cells) {
    program.use();
    program.set("cells", cells);
    program.set("gridSize", grid.size);
    program.set("storedSize", cells.size());
}

}  // namespace lifescope
