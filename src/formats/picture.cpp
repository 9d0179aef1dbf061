#include "formats/picture.hpp"

#include <png.h>

#include "core/refusal.hpp"
#include "platform/atomic_file.hpp"

namespace lifescope {

void writePng(const std::filesystem::path& path, const Picture& picture) {
    std::vector<std::uint8_t> opaque;
    opaque.reserve(3 * picture.pixels.size());
    for (const Picture::Pixel& pixel : picture.pixels)
        opaque.insert(opaque.end(), pixel.begin(), pixel.begin() + 3);

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.size.width;
    image.height = picture.size.height;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    AtomicFile file(path);
    if (png_image_write_to_file(&image, file.draft().c_str(), 0, opaque.data(), 0, nullptr) == 0)
        throw Refusal("cannot write {}: {}", path.string(), image.message);
    file.commit();
}

}  // namespace lifescope
