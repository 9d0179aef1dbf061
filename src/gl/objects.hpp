#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

#include "core/geometry.hpp"
#include "gl/handle.hpp"

namespace lifescope::gl {

void destroyTexture(GLuint name);
void destroyFramebuffer(GLuint name);
void destroyBuffer(GLuint name);
void destroyRenderbuffer(GLuint name);

/// How a texel is stored, and how it travels to and from the CPU.
struct TexelFormat {
    GLint stored;
    GLenum channels;
    GLenum type;
};
constexpr TexelFormat r8{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
constexpr TexelFormat rg8{GL_RG8, GL_RG, GL_UNSIGNED_BYTE};
constexpr TexelFormat r16f{GL_R16F, GL_RED, GL_FLOAT};
constexpr TexelFormat rgba32f{GL_RGBA32F, GL_RGBA, GL_FLOAT};
constexpr TexelFormat rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr TexelFormat r32ui{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
/// It travels with four channels too.
constexpr TexelFormat rg32ui{GL_RG32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
constexpr TexelFormat rgba32ui{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};

enum class Wrap : GLint { clamp = GL_CLAMP_TO_EDGE, repeat = GL_REPEAT };
enum class Filter : GLint { nearest = GL_NEAREST, linear = GL_LINEAR };

/// Says which texels of a surface a masked draw may write. It is a depth buffer.
class Mask {
public:
    explicit Mask(Size size);

    /// Runs the current program on each texel. It allows those that it gives a depth of 1, and not those of
    /// 0.
    void draw() const;
    /// To the framebuffer that is bound.
    void attach() const;

private:
    Size size_;
    Handle<destroyRenderbuffer> renderbuffer_;
    Handle<destroyFramebuffer> framebuffer_;
};

/// A texture, with the framebuffer that draws into it. With several layers it is
/// an array texture, and a fragment shader has one output a layer.
///
/// In the CPU's memory its rows lie with the layers interleaved: row 0 of each layer, then row 1 of each.
class Surface {
public:
    Surface(Size size, TexelFormat format, Wrap wrap = Wrap::clamp, int layers = 1);

    [[nodiscard]] Size size() const { return size_; }
    /// The size, as a shader takes it.
    [[nodiscard]] glm::vec2 extent() const { return {size_.width, size_.height}; }
    [[nodiscard]] Rect bounds() const { return Rect::at({}, size_); }
    [[nodiscard]] TexelFormat format() const { return format_; }
    [[nodiscard]] GLuint texture() const { return texture_.get(); }

    void bindAsSource(int unit, Filter filter = Filter::nearest) const;
    /// Makes this the target of later draws, which cover `region`.
    void bindAsTarget(const Rect& region) const;
    /// Runs the current program on each texel of the region.
    void draw(const Rect& region) const;
    /// The mask must be of the same size.
    void setMask(const Mask& mask) const;
    void drawMasked(const Rect& region) const;
    void clear() const;
    void copyFrom(const Surface& source, const Rect& region) const;
    /// Fills a region of an RG8 surface with the bytes of an RGBA32UI one, row for row, leaving out the first
    /// `skipped` pairs of each. They do not leave the device.
    void copyPairsFrom(const Surface& source, Coordinate skipped, const Rect& region) const;

    template <class Texel>
    void upload(const Rect& region, const Texel* texels) const {
        for (int layer = 0; layer < layers_; ++layer)
            uploadLayer(region, layer, texels + layer * region.width(), region.width() * layers_);
    }
    template <class Texel>
    void download(const Rect& region, Texel* texels) const {
        for (int layer = 0; layer < layers_; ++layer)
            downloadLayer(region, layer, texels + layer * region.width());
        check();
    }
    /// Starts to download all of an R32UI surface. The function returns the texels, and waits for them only
    /// if the device has not got that far.
    [[nodiscard]] std::function<std::vector<std::uint32_t>()> downloadLater() const;

private:
    [[nodiscard]] GLenum target() const { return layers_ == 1 ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY; }
    void bindForReading(int layer) const;
    [[nodiscard]] Handle<destroyBuffer> copyToBuffer(const Rect& region, Coordinate bytesPerTexel,
                                                     GLenum use) const;
    void uploadLayer(const Rect& region, int layer, const void* texels, Coordinate rowLength) const;
    void downloadLayer(const Rect& region, int layer, void* texels) const;

    Size size_;
    TexelFormat format_;
    int layers_;
    Handle<destroyTexture> texture_;
    Handle<destroyFramebuffer> framebuffer_;
};

/// Sees that there is a surface of at least this size. One that has to grow loses its content.
void reserve(std::optional<Surface>& surface, Size size, TexelFormat format, int layers = 1);

/// Makes the window the target of later draws, which cover `region`, counted from its bottom left.
void bindWindowAsTarget(const Rect& region);

/// Runs the current program on each pixel of the current target's region.
void cover();

}  // namespace lifescope::gl
