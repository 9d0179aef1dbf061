#pragma once

#include "core/engine.hpp"
#include "engines/gpu/texture_layout.hpp"
#include "gl/program.hpp"

namespace lifescope {

/// The part of the GPU engine that steps: it reads one texture and writes the other.
class Kernel {
public:
    /// One slice of a pass.
    struct Job {
        const Grid& grid;
        const Rule& rule;
        const gl::Surface& source;
        const gl::Surface& target;
        Generations depth;
        /// Whole rows of texels.
        Rect texels;
    };

    Kernel() = default;
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    virtual ~Kernel() = default;

    [[nodiscard]] virtual EngineKind kind() const = 0;
    /// The best depth for a pass, from 1 to `wanted`.
    [[nodiscard]] virtual Generations depthFor(Generations wanted) const = 0;
    /// A job starts at a multiple of so many rows of texels.
    [[nodiscard]] virtual Coordinate texelRowsTogether() const = 0;
    virtual void run(const Job& job) = 0;
};

/// The macros that shaders/stepping.glsl needs.
gl::Defines steppingDefines(const Grid& grid, const Rule& rule);

/// Makes the program current and sets the uniforms of shaders/cells.glsl.
void useOnCells(const gl::Program& program, const Grid& grid, const gl::Surface& cells);

}  // namespace lifescope
