#pragma once

#include <memory>

#include "core/engine.hpp"
#include "engines/gpu/circuit_text.hpp"
#include "engines/gpu/texture_layout.hpp"

namespace lifescope {

/// What a pass does with the regions that have long been asleep.
enum class Sleepers { stepped, skipped };

/// The part of the GPU engine that steps: it reads one texture and writes the other. It is compiled when it
/// is made, for one rule and one topology.
class Kernel {
public:
    /// One slice of a pass.
    struct Job {
        const Grid& grid;
        const gl::Surface& source;
        const gl::Surface& target;
        Generations depth;
        /// Whole rows of texels.
        Rect texels;
        /// The target's mask says the same.
        const gl::Surface& sleep;
        Sleepers sleepers = Sleepers::stepped;
    };

    Kernel() = default;
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    virtual ~Kernel() = default;

    [[nodiscard]] virtual EngineKind kind() const = 0;
    /// The best depth for a pass, from 1 to `wanted`.
    [[nodiscard]] virtual Generations depthFor(Generations wanted) const = 0;
    /// A job of that depth starts at a multiple of so many rows of texels.
    [[nodiscard]] virtual Coordinate texelRowsTogether(Generations depth) const = 0;
    virtual void run(const Job& job) const = 0;
};

/// A kernel that has yet to be compiled.
struct KernelRecipe {
    /// As in "compute, 2x16 tile, 8x16 group, depth 8".
    std::string name;
    std::function<std::shared_ptr<const Kernel>(Topology, const Rule&)> compile;
};

/// Makes the program current and sets the uniforms of shaders/cells.glsl.
void useOnCells(const gl::Program& program, const Grid& grid, const gl::Surface& cells);
/// Sets those of shaders/sleep.glsl.
void setSleep(const gl::Program& program, const gl::Surface& sleep, Sleepers sleepers = Sleepers::stepped);

}  // namespace lifescope
