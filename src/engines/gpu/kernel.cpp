#include "engines/gpu/kernel.hpp"

namespace lifescope {

void useOnCells(const gl::Program& program, const Grid& grid, const gl::Surface& cells) {
    program.use();
    program.set("cells", cells);
    program.set("gridSize", grid.size);
    program.set("storedSize", cells.size());
}

void setSleep(const gl::Program& program, const gl::Surface& sleep, Sleepers sleepers) {
    program.set("sleep", sleep, 1);
    program.set("sleepSize", sleep.extent());
    program.set("skipsSleepers", sleepers == Sleepers::skipped ? 1 : 0);
}

}  // namespace lifescope
