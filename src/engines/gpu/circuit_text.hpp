#pragma once

#include "core/grid.hpp"
#include "gl/device.hpp"
#include "gl/program.hpp"

namespace lifescope {

/// The macros that shaders/cells.glsl needs.
gl::Defines cellDefines(const Rule& rule);

/// Those and the ones that shaders/stepping.glsl needs: the rule's circuit, written out as GLSL to
/// suit that maker's chips.
gl::Defines steppingDefines(gl::Vendor vendor, Topology topology, const Rule& rule);

}  // namespace lifescope
