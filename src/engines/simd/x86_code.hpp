#pragma once

#include "engines/simd/vector_loop.hpp"

namespace lifescope {

/// For AVX2 or AVX-512. `vpternlog` has its gate's table in the instruction, so no code that was compiled
/// ahead could run a circuit that is found later.
std::function<VectorLoop::Function> x86CodeFor(const VectorProgram& program);

}  // namespace lifescope
