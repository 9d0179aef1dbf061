#pragma once

#include <filesystem>
#include <optional>

struct SDL_Window;

/// What the user's desktop has settled for every program.
namespace lifescope {

/// Where Lifescope keeps what it remembers. It is made if it is not there.
std::filesystem::path settingsFolder();
/// The user's own patterns, within that. It too is made.
std::filesystem::path ownPatternsFolder();
/// Golly's collection, if that is installed.
std::optional<std::filesystem::path> gollyPatternsFolder();

/// How much larger than usual the user wants interfaces, where the system leaves that to the program, as X11
/// does.
float desktopScale(SDL_Window* window);

}  // namespace lifescope
