#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "core/soup.hpp"

namespace lifescope {

struct Picture {
    /// Red, green, blue and an unused byte, in sRGB.
    using Pixel = std::array<std::uint8_t, 4>;

    Size size;
    /// From the top row down.
    std::vector<Pixel> pixels;

    [[nodiscard]] const Pixel& operator[](Point place) const {
        return pixels.at(place.y * size.width + place.x);
    }
};

bool namesPng(const std::filesystem::path& path);

/// The path keeps its old content unless all goes well.
void writePng(const std::filesystem::path& path, const Picture& picture);
/// With its opacity in the fourth byte.
Picture readPng(const std::filesystem::path& path);

/// A PNG's brightness, over black, and scaled down if it is larger than Shades may be.
std::shared_ptr<const Shades> readShades(const std::filesystem::path& path);
/// readShades() gives exactly these back.
void writeShades(const std::filesystem::path& path, const Shades& shades);

}  // namespace lifescope
