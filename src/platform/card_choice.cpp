#include "platform/card_choice.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace lifescope {
namespace {

namespace fs = std::filesystem;

std::uint64_t numberIn(const fs::path& file) {
    std::uint64_t number = 0;
    std::ifstream(file) >> number;
    return number;
}

std::string linkedName(const fs::path& link) {
    std::error_code missing;
    return fs::read_symlink(link, missing).filename();
}

}  // namespace

std::optional<IdleCard> IdleCard::find(const fs::path& devices) {
    for (const char* choice :
         {"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD", "__GLX_VENDOR_LIBRARY_NAME", "LIBGL_ALWAYS_SOFTWARE"})
        if (std::getenv(choice) != nullptr) return std::nullopt;

    std::optional<IdleCard> idle;
    bool startedOnIntegrated = false;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(devices, missing)) {
        const std::string name = entry.path().filename();
        // The rest are connectors, such as card0-eDP-1, and render nodes.
        if (!name.starts_with("card") || name.find('-') != std::string::npos) continue;
        const fs::path device = entry.path() / "device";
        const bool nvidia = linkedName(device / "driver") == "nvidia";
        const bool discrete = nvidia || Bytes{numberIn(device / "mem_info_vram_total")} > mostReservedMemory;
        if (numberIn(device / "boot_vga") == 1) {
            startedOnIntegrated = !discrete;
        } else if (nvidia) {
            idle = {name, {{"__NV_PRIME_RENDER_OFFLOAD", "1"}, {"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}}};
        } else if (discrete) {
            std::string address = linkedName(device);
            std::ranges::replace_if(
                address, [](char letter) { return letter == ':' || letter == '.'; }, '_');
            idle = {name, {{"DRI_PRIME", "pci-" + address}}};
        }
    }
    return startedOnIntegrated ? idle : std::nullopt;
}

void IdleCard::choose() const {
    for (const auto& [variable, value] : variables) setenv(variable.c_str(), value.c_str(), 0);
}

void IdleCard::withdraw() const {
    for (const auto& [variable, value] : variables) unsetenv(variable.c_str());
}

}  // namespace lifescope
