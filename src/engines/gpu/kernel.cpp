#include "engines/gpu/kernel.hpp"

#include "engines/rule_terms.hpp"

namespace lifescope {

GateSet gateSetOf(gl::Vendor vendor) {
    if (vendor == gl::Vendor::nvidia) return GateSet::anyGate;
    return vendor == gl::Vendor::amd ? GateSet::andOr : GateSet::twoInputs;
}

gl::Defines steppingDefines(GateSet gates, Topology topology, const Rule& rule) {
    return gl::Defines()
        .value("GATES", static_cast<int>(gates))
        .flag("CONWAY", rule.isConway())
        .value("RULE_TERMS", RuleTerms(rule).bits)
        .flag("DEAD_EDGES", topology != Topology::torus);
}

void useOnCells(const gl::Program& program, const Grid& grid, const gl::Surface& cells) {
    program.use();
    program.set("cells", cells);
    program.set("gridSize", grid.size);
    program.set("storedSize", TextureLayout(grid).texels);
}

}  // namespace lifescope
