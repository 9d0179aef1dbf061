#pragma once

#include <memory>

#include "gl/device.hpp"

struct SDL_Window;

namespace lifescope::gl {

/// An OpenGL core context, 3.3 or later, and the SDL window that it belongs to. On a machine with two
/// graphics chips it is on the discrete one. Contexts are made and destroyed on the main thread.
class Context {
public:
    /// For computing only. Needs no display. It is current.
    static std::shared_ptr<Context> headless();
    /// With a resizable window, hidden until the caller shows it. Refuses if there is no display. It is
    /// current.
    static std::shared_ptr<Context> windowed(Size size);
    /// Another on the same device, for another thread. This one stays current. They share no objects: in Mesa
    /// 22, deleting a shader that two contexts have used can crash the other one.
    [[nodiscard]] std::shared_ptr<Context> sibling() const;

    /// Makes a sibling current on the calling thread, for as long as this lives.
    class Use {
    public:
        explicit Use(const Context& context);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        SDL_Window* window_;
    };

    /// Replaces a context that is lost() with an empty one. Its siblings must be gone.
    void renew();

    [[nodiscard]] SDL_Window* window() const { return window_.get(); }
    [[nodiscard]] void* native() const { return context_.get(); }
    [[nodiscard]] const Device& device() const { return device_; }

private:
    /// SDL's video subsystem, for as long as this lives.
    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    Context(Size size, unsigned windowFlags);
    void create();
    void makeCurrent() const;

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
    Device device_;
};

}  // namespace lifescope::gl
