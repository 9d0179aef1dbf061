#include "engines/gpu/kernel.hpp"

#include "engines/rule_terms.hpp"

namespace lifescope {

gl::Defines steppingDefines(const Grid& grid, const Rule& rule) {
    return gl::Defines()
        .value("CONWAY", rule.isConway() ? 1 : 0)
        .value("RULE_TERMS", RuleTerms(rule).bits)
        .value("DEAD_EDGES", grid.wraps() ? 0 : 1);
}

void useOnCells(const gl::Program& program, const Grid& grid, const gl::Surface& cells) {
    program.use();
    program.set("cells", cells);
    program.set("gridSize", grid.size);
    program.set("storedSize", TextureLayout(grid).texels);
}

}  // namespace lifescope
