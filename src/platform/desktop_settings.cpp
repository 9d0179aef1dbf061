#include "platform/desktop_settings.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <algorithm>
#include <memory>

#include "core/text.hpp"

namespace lifescope {

std::filesystem::path settingsFolder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath(nullptr, "lifescope"), SDL_free);
    return folder ? folder.get() : ".";
}

std::filesystem::path ownPatternsFolder() {
    std::filesystem::path folder = settingsFolder() / "patterns";
    std::error_code ignored;
    std::filesystem::create_directory(folder, ignored);
    return folder;
}

std::optional<std::filesystem::path> gollyPatternsFolder() {
    const char* listed = std::getenv("XDG_DATA_DIRS");
    for (std::string_view rest = listed != nullptr && *listed != '\0' ? listed
                                                                      : "/usr/local/share:/usr/share";
         !rest.empty();) {
        std::filesystem::path folder = std::filesystem::path(takeUntil(rest, ":")) / "golly" / "Patterns";
        if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) return folder;
    }
    return std::nullopt;
}

// SDL's own figure for a display is the density of the panel, whatever the user has chosen.
float desktopScale([[maybe_unused]] SDL_Window* window) {
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version)
    if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11) return 1;
    const char* setting = XGetDefault(system.info.x11.display, "Xft", "dpi");
    const float scale = parseNumber<float>(setting != nullptr ? setting : "").value_or(0) / 96;
    return scale > 0 ? std::clamp(scale, 0.5F, 4.0F) : 1;
#else
    return 1;
#endif
}

}  // namespace lifescope
