#include "gl/objects.hpp"

#include <array>
#include <memory>
#include <numeric>

#include "core/refusal.hpp"

namespace lifescope::gl {
namespace {

/// A rectangle in the integers that GL takes.
struct Area {
    explicit Area(const Rect& rect)
        : x(static_cast<GLint>(rect.left)),
          y(static_cast<GLint>(rect.top)),
          width(static_cast<GLsizei>(rect.width())),
          height(static_cast<GLsizei>(rect.height())) {}

    GLint x, y;
    GLsizei width, height;
};

void bindTarget(GLuint framebuffer, const Rect& region) {
    const Area area(region);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(area.x, area.y, area.width, area.height);
}

void coverWithDepthTest(GLenum test, GLboolean writes) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(test);
    glDepthMask(writes);
    cover();
    glDisable(GL_DEPTH_TEST);
}

}  // namespace

void destroyTexture(GLuint name) {
    glDeleteTextures(1, &name);
}

void destroyFramebuffer(GLuint name) {
    glDeleteFramebuffers(1, &name);
}

void destroyBuffer(GLuint name) {
    glDeleteBuffers(1, &name);
}

void destroyRenderbuffer(GLuint name) {
    glDeleteRenderbuffers(1, &name);
}

Mask::Mask(Size size)
    : size_(size), renderbuffer_(generated(glGenRenderbuffers)), framebuffer_(generated(glGenFramebuffers)) {
    const Area area(Rect::at({}, size));
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer_.get());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, area.width, area.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    attach();
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    check();
}

void Mask::attach() const {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, renderbuffer_.get());
}

void Mask::draw() const {
    bindTarget(framebuffer_.get(), Rect::at({}, size_));
    coverWithDepthTest(GL_ALWAYS, GL_TRUE);
}

Surface::Surface(Size size, TexelFormat format, Wrap wrap, int layers)
    : size_(size),
      format_(format),
      layers_(layers),
      texture_(generated(glGenTextures)),
      framebuffer_(generated(glGenFramebuffers)) {
    const Area area(bounds());
    bindAsSource(0);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(target(), axis, static_cast<GLint>(wrap));
    glTexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);
    if (layers == 1)
        glTexImage2D(target(), 0, format.stored, area.width, area.height, 0, format.channels, format.type,
                     nullptr);
    else
        glTexImage3D(target(), 0, format.stored, area.width, area.height, layers, 0, format.channels,
                     format.type, nullptr);
    check();

    std::vector<GLenum> outputs(layers);
    std::iota(outputs.begin(), outputs.end(), GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    if (layers == 1)
        glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[0], target(), texture(), 0);
    else
        for (int layer = 0; layer < layers; ++layer)
            glFramebufferTextureLayer(GL_FRAMEBUFFER, outputs[layer], texture(), 0, layer);
    glDrawBuffers(layers, outputs.data());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        check();
        throw Refusal("the graphics driver cannot draw into a {}x{} texture", size.width, size.height);
    }
}

void Surface::bindAsSource(int unit, Filter filter) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target(), texture());
    for (const GLenum use : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target(), use, static_cast<GLint>(filter));
}

void Surface::bindAsTarget(const Rect& region) const {
    bindTarget(framebuffer_.get(), region);
}

void Surface::draw(const Rect& region) const {
    bindAsTarget(region);
    cover();
}

void Surface::setMask(const Mask& mask) const {
    bindAsTarget(bounds());
    mask.attach();
}

// The covering triangle lies at a depth of a half.
void Surface::drawMasked(const Rect& region) const {
    bindAsTarget(region);
    coverWithDepthTest(GL_LESS, GL_FALSE);
}

void Surface::clear() const {
    bindAsTarget(bounds());
    constexpr std::array<GLuint, 4> integerZero{};
    constexpr std::array<GLfloat, 4> zero{};
    for (int layer = 0; layer < layers_; ++layer) {
        if (format_.type == GL_UNSIGNED_INT)
            glClearBufferuiv(GL_COLOR, layer, integerZero.data());
        else
            glClearBufferfv(GL_COLOR, layer, zero.data());
    }
}

void Surface::bindForReading(int layer) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.get());
    glReadBuffer(GL_COLOR_ATTACHMENT0 + layer);
}

void Surface::copyFrom(const Surface& source, const Rect& region) const {
    const auto [x, y, width, height] = Area(region);
    bindAsSource(0);
    for (int layer = 0; layer < layers_; ++layer) {
        source.bindForReading(layer);
        if (layers_ == 1)
            glCopyTexSubImage2D(target(), 0, x, y, x, y, width, height);
        else
            glCopyTexSubImage3D(target(), 0, x, y, layer, x, y, width, height);
    }
}

Handle<destroyBuffer> Surface::copyToBuffer(const Rect& region, Coordinate bytesPerTexel, GLenum use) const {
    Handle<destroyBuffer> buffer(generated(glGenBuffers));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.get());
    glBufferData(GL_PIXEL_PACK_BUFFER, region.size().area() * bytesPerTexel, nullptr, use);
    downloadLayer(region, 0, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return buffer;
}

std::function<std::vector<std::uint32_t>()> Surface::downloadLater() const {
    constexpr Coordinate bytesPerTexel = sizeof(std::uint32_t);
    return [buffer = std::make_shared<Handle<destroyBuffer>>(
                copyToBuffer(bounds(), bytesPerTexel, GL_STREAM_READ)),
            count = size_.area()] {
        std::vector<std::uint32_t> texels(count);
        glBindBuffer(GL_COPY_READ_BUFFER, buffer->get());
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, count * bytesPerTexel, texels.data());
        check();
        return texels;
    };
}

void Surface::copyPairsFrom(const Surface& source, Coordinate skipped, const Rect& region) const {
    constexpr Coordinate bytesPerTexel = 16;
    constexpr Coordinate pairsPerTexel = bytesPerTexel / 2;
    const Rect texels{0, 0, divideUp(skipped + region.width(), pairsPerTexel), region.height()};
    const auto buffer = source.copyToBuffer(texels, bytesPerTexel, GL_STREAM_COPY);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.get());
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, static_cast<GLint>(skipped));
    uploadLayer(region, 0, nullptr, texels.width() * pairsPerTexel);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void Surface::uploadLayer(const Rect& region, int layer, const void* texels, Coordinate rowLength) const {
    const auto [x, y, width, height] = Area(region);
    bindAsSource(0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(rowLength));
    if (layers_ == 1)
        glTexSubImage2D(target(), 0, x, y, width, height, format_.channels, format_.type, texels);
    else
        glTexSubImage3D(target(), 0, x, y, layer, width, height, 1, format_.channels, format_.type, texels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Surface::downloadLayer(const Rect& region, int layer, void* texels) const {
    const auto [x, y, width, height] = Area(region);
    bindForReading(layer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, width * layers_);
    glReadPixels(x, y, width, height, format_.channels, format_.type, texels);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

void reserve(std::optional<Surface>& surface, Size size, TexelFormat format, int layers) {
    const Size had = surface ? surface->size() : Size{};
    if (surface && had.holds(size)) return;
    // With room to spare, so that a zoom or a resize does not allocate on every frame.
    const auto grown = [](Coordinate old, Coordinate wanted) {
        return wanted <= old ? old : roundUp(std::max(wanted + 1, old + old / 2), 128) + 16;
    };
    surface.emplace(Size{grown(had.width, size.width), grown(had.height, size.height)}, format, Wrap::clamp,
                    layers);
}

void bindWindowAsTarget(const Rect& region) {
    bindTarget(0, region);
}

void cover() {
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace lifescope::gl
