#pragma once

#include <span>
#include <string_view>

namespace lifescope {

/// A file that the build copied into the program, so that the program is one file.
struct EmbeddedFile {
    std::string_view name;
    std::string_view content;
};

// cmake/embed.cmake generates each of these, into the layer that uses it.
namespace embedded {
std::span<const EmbeddedFile> shaders();
std::span<const EmbeddedFile> patterns();
std::span<const EmbeddedFile> rules();
std::span<const EmbeddedFile> objects();
std::span<const EmbeddedFile> fonts();
}  // namespace embedded

}  // namespace lifescope
