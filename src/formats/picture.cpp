#include "formats/picture.hpp"

#include <png.h>

#include <cstring>
#include <fstream>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "platform/atomic_file.hpp"

namespace lifescope {

namespace {

/// The chunks of a PNG that bear on its pixels. libpng would unpack and keep all its text, which a few
/// megabytes can make gigabytes of.
std::string withoutText(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Refusal("cannot read {}: {}", path.string(), std::strerror(errno));
    std::string bytes;
    const auto take = [&](std::size_t count) {
        const std::size_t start = bytes.size();
        for (std::array<char, 4096> piece{}; file && count != 0; count -= file.gcount())
            bytes.append(piece.data(), file.read(piece.data(), std::min(count, piece.size())).gcount());
        return std::string_view(bytes).substr(start);
    };
    // After the signature, each is its length, its kind, its content and a checksum.
    for (bool more = take(8).starts_with("\x89PNG"); more && take(8).size() == 8;) {
        const std::string head = bytes.substr(bytes.size() - 8);
        std::size_t length = 0;
        for (const char digit : head.substr(0, 4)) length = 256 * length + static_cast<std::uint8_t>(digit);
        more = !head.ends_with("IEND");
        if (head.ends_with("Xt")) {
            bytes.resize(bytes.size() - 8);
            file.ignore(length + 4);
        } else {
            take(length + 4);
        }
    }
    return bytes;
}

}  // namespace

bool namesPng(const std::filesystem::path& path) {
    return folded(path.extension().string()) == ".png";
}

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

Picture readPng(const std::filesystem::path& path) {
    constexpr Coordinate mostPixels = 8192 * 8192;
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, void (*)(png_imagep)> owner(&image, png_image_free);
    const auto failure = [&] { return Refusal("cannot read {}: {}", path.string(), image.message); };
    const std::string bytes = withoutText(path);
    if (bytes.empty()) throw Refusal("cannot read {}: it is empty", path.string());
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) throw failure();
    const Size size{image.width, image.height};
    if (size.area() > mostPixels)
        throw Refusal("cannot read {}: its {}x{} pixels are past the limit of {}", path.string(), size.width,
                      size.height, grouped(mostPixels));
    image.format = PNG_FORMAT_RGBA;
    // Programs that write 16 bits seldom say so, but mean sRGB as they do with 8.
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Picture picture{size, std::vector<Picture::Pixel>(size.area())};
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) throw failure();
    return picture;
}

std::shared_ptr<const Shades> readShades(const std::filesystem::path& path) {
    const Picture picture = readPng(path);
    const Coordinate side = divideUp(std::max(picture.size.width, picture.size.height), Shades::longestSide);
    const Rect whole = Rect::at({}, picture.size);
    Shades shades{whole.coarsened({side, side}).size()};
    for (Coordinate index = 0; index < shades.size.area(); ++index) {
        const Rect square = Rect::at({index % shades.size.width, index / shades.size.width}, {1, 1})
                                .refined({side, side})
                                .intersected(whole);
        Coordinate sum = 0;
        for (Coordinate y = square.top; y < square.bottom; ++y) {
            for (Coordinate x = square.left; x < square.right; ++x) {
                // BT.709's weights, in 256ths.
                const auto [red, green, blue, opacity] = picture[{x, y}];
                sum += (54 * red + 183 * green + 19 * blue) * opacity;
            }
        }
        shades.values.push_back(sum / (256 * 255 * std::max<Coordinate>(square.size().area(), 1)));
    }
    return std::make_shared<const Shades>(std::move(shades));
}

void writeShades(const std::filesystem::path& path, const Shades& shades) {
    Picture picture{shades.size};
    for (const std::uint8_t value : shades.values) picture.pixels.push_back({value, value, value});
    writePng(path, picture);
}

}  // namespace lifescope
