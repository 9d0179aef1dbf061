#pragma once

#include <SDL_events.h>
#include <glm/vec2.hpp>

#include "gl/context.hpp"
#include "viewer/look.hpp"

namespace lifescope {

/// Dear ImGui on a window, with Lifescope's typeface and style, for as long as this lives.
class Gui {
public:
    explicit Gui(const gl::Context& context);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    struct Scaling {
        /// How much larger than usual to draw, in the window's units.
        float interface = 1;
        /// Pixels to one of those units.
        float density = 1;

        bool operator==(const Scaling&) const = default;
    };

    /// Returns whether the event is the interface's alone.
    bool take(const SDL_Event& event);
    void beginFrame(const Theme& theme, Scaling scaling);
    void endFrame();

private:
    std::optional<Scaling> scaling_;
    std::optional<Theme> theme_;
    std::optional<glm::vec2> pointer_;
};

}  // namespace lifescope
