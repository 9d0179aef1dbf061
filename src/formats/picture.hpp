#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "core/geometry.hpp"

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

/// The path keeps its old content unless all goes well.
void writePng(const std::filesystem::path& path, const Picture& picture);

}  // namespace lifescope
