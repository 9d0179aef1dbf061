#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/geometry.hpp"
#include "core/units.hpp"

struct SDL_Window;

namespace lifescope::gl {

/// What the driver says of itself.
struct Device {
    std::string renderer;
    /// As in 330 or 430.
    int version = 0;
    /// The shaders run on the processor.
    bool software = false;
    Coordinate longestTextureSide = 0;
    Bytes largestTexture;
    /// For one compute workgroup.
    Bytes sharedMemory;
};

/// A current OpenGL core context, 3.3 or later, and the SDL window that it belongs to.
class Context {
public:
    /// For computing only. Needs no display.
    static std::shared_ptr<Context> headless();
    /// With a resizable window, hidden until the caller shows it. Refuses if there is no display.
    static std::shared_ptr<Context> windowed(Size size);

    [[nodiscard]] SDL_Window* window() const { return window_.get(); }
    [[nodiscard]] void* native() const { return context_.get(); }
    [[nodiscard]] const Device& device() const { return device_; }
    /// The memory free for textures: the driver's figure if it has one, else a share of the machine's.
    [[nodiscard]] Bytes textureMemory() const;

private:
    /// SDL's video subsystem, for as long as this lives.
    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    Context(Size size, unsigned windowFlags);

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
    Device device_;
};

}  // namespace lifescope::gl
