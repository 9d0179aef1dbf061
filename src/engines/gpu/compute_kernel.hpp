#pragma once

#include "engines/gpu/kernel.hpp"

namespace lifescope {

/// The parameters of shaders/step.comp.
struct ComputeShape {
    /// What one invocation holds, in texels across and in rows (a multiple of 8).
    int tileWidth = 0;
    int tileHeight = 0;
    /// The workgroup, in invocations.
    int groupWidth = 0;
    int groupHeight = 0;
    /// The most generations a dispatch, up to half a texel's cells. More need more halo, and fewer trips to
    /// memory.
    int depth = 0;
    /// How a tile's left and right cells are shared.
    enum class Sides { planes, packed } sides = Sides::planes;

    [[nodiscard]] constexpr int invocations() const { return groupWidth * groupHeight; }
    [[nodiscard]] constexpr bool packed() const { return sides == Sides::packed; }

    /// The rows of texels above and below a workgroup's own.
    static constexpr Coordinate haloFor(Generations generations) {
        return divideUp(static_cast<Coordinate>(generations.count), TextureLayout::layers);
    }
    /// The texels that one workgroup writes.
    [[nodiscard]] constexpr Size kept(Generations generations) const {
        return {groupWidth * tileWidth - 1,
                groupHeight * tileHeight / TextureLayout::layers - 2 * haloFor(generations)};
    }
    [[nodiscard]] constexpr Generations deepest() const { return {static_cast<std::uint64_t>(depth)}; }
    [[nodiscard]] constexpr Coordinate workgroupsFor(const TextureLayout& layout) const {
        return Rect::at({}, layout.texels).coarsened(kept(deepest())).size().area();
    }
    /// Each invocation shares its two outer rows, and its two sides.
    [[nodiscard]] constexpr Bytes sharedMemory() const {
        const int words =
            2 * tileWidth * planesPerBlock + 2 * (packed() ? (tileHeight + 31) / 32 : tileHeight);
        return {sizeof(std::uint32_t) * words * invocations()};
    }

    /// As in "2x16 tile, 8x16 group, depth 8".
    [[nodiscard]] std::string text() const;
    /// Adds its macros to those of steppingDefines().
    [[nodiscard]] gl::Defines defines(gl::Defines stepping) const;
};

/// Steps with shaders/step.comp, which keeps cells in registers for many generations.
KernelRecipe computeKernel(gl::Vendor vendor, const ComputeShape& shape);

}  // namespace lifescope
