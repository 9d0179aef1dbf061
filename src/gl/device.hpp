#pragma once

#include <string>
#include <string_view>

#include "core/geometry.hpp"
#include "core/units.hpp"

namespace lifescope::gl {

/// `nouveau` is an NVIDIA chip under Mesa's old compiler, which is so different that it counts as another.
enum class Vendor { nvidia, nouveau, amd, intel, software, unknown };

/// From GL_VENDOR and GL_RENDERER. It names the chip's maker, whoever wrote the driver or layers it on
/// Vulkan.
Vendor vendorIn(std::string_view description);

/// A driver's figures for its memory. One that it does not give is 0.
struct MemoryReport {
    Bytes own;
    Bytes ownFree;
    /// Of the machine's memory, what it could still borrow.
    Bytes sharedFree;

    /// What textures may take.
    [[nodiscard]] Bytes usable(Bytes machine) const;
};

/// What the driver of the current context says of itself.
struct Device {
    std::string renderer;
    /// GL_VERSION, which includes the driver's release.
    std::string driver;
    Vendor vendor = Vendor::unknown;
    /// As in 330 or 430.
    int version = 0;
    Coordinate longestTextureSide = 0;
    /// For one compute workgroup.
    Bytes sharedMemory;

    static Device current();

    /// The shaders run on the processor.
    [[nodiscard]] bool software() const { return vendor == Vendor::software; }
    /// The memory that is free for textures now.
    [[nodiscard]] Bytes textureMemory() const;
    /// Whether one RGBA32UI array texture can be so large.
    [[nodiscard]] bool allowsTexture(Size size, int layers) const;
};

}  // namespace lifescope::gl
