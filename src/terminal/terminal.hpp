#pragma once

#include "terminal/text_frame.hpp"

namespace lifescope {

struct TerminalOptions {
    Glyphs glyphs = Glyphs::braille;
    /// Quit after so many.
    std::optional<std::uint64_t> frames;
};

/// Runs the viewer in the terminal until the user quits, and then lets `atExit` see the final state. If
/// standard output is not a terminal, it prints plain frames instead. The world is asked for once the number
/// of dots on the screen is known.
void runTerminal(const std::function<World(Size dots)>& world, EngineSource& engines,
                 ViewerOptions viewerOptions, const TerminalOptions& options,
                 const std::function<void(Viewer&)>& atExit);

}  // namespace lifescope
