#include "gl/device.hpp"

#include <GL/glew.h>

#include <array>

#include "core/names.hpp"
#include "platform/card_choice.hpp"
#include "platform/memory.hpp"

namespace lifescope::gl {
namespace {

/// Some queries write four.
std::array<GLint, 4> integers(GLenum name) {
    std::array<GLint, 4> values{};
    glGetIntegerv(name, values.data());
    return values;
}

std::string text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

Bytes kibibytes(GLint count) {
    return {static_cast<std::uint64_t>(std::max(count, 0)) << 10};
}

}  // namespace

Vendor vendorIn(std::string_view description) {
    using enum Vendor;
    // Software first, since Intel and AMD have also published software renderers. Under nouveau a chip is
    // only "NV" and a number.
    constexpr auto marks = std::to_array<Named<Vendor>>({{"llvmpipe", software},
                                                         {"softpipe", software},
                                                         {"SwiftShader", software},
                                                         {"Software", software},
                                                         {"Basic Render", software},
                                                         {"AMD", amd},
                                                         {"Radeon", amd},
                                                         {"Intel", intel},
                                                         {"NVIDIA", nvidia},
                                                         {"NV", nouveau}});
    for (const auto& [mark, vendor] : marks)
        if (description.find(mark) != std::string_view::npos) return vendor;
    return unknown;
}

Bytes MemoryReport::usable(Bytes machine) const {
    const Bytes share{machine.count / 2};
    // A card with memory of its own would crawl if its textures lay across the bus. Intel's kernel driver may
    // keep to itself how much of it is free.
    if (own > mostReservedMemory) return ownFree.count != 0 ? ownFree : own;
    if (ownFree.count == 0 && sharedFree.count == 0) return share;
    return {ownFree.count + std::min(sharedFree, share).count};
}

Device Device::current() {
    Device device{.renderer = text(GL_RENDERER), .driver = text(GL_VERSION)};
    device.vendor = vendorIn(text(GL_VENDOR) + " " + device.renderer);
    device.version = 100 * integers(GL_MAJOR_VERSION)[0] + 10 * integers(GL_MINOR_VERSION)[0];
    device.longestTextureSide = integers(GL_MAX_TEXTURE_SIZE)[0];
    if (device.version >= 430) device.sharedMemory.count = integers(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE)[0];
    return device;
}

Bytes Device::textureMemory() const {
    if (software()) return usableMemory();
    MemoryReport report;
    if (GLEW_ATI_meminfo) {
        const auto free = integers(GL_TEXTURE_FREE_MEMORY_ATI);
        report = {kibibytes(free[0]), kibibytes(free[0]), kibibytes(free[2])};
    }
    if (GLEW_NVX_gpu_memory_info) {
        report.own = kibibytes(integers(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX)[0]);
        report.ownFree = kibibytes(integers(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX)[0]);
    }
    return report.usable(machineMemory());
}

bool Device::allowsTexture(Size size, int layers) const {
    if (!Size{longestTextureSide, longestTextureSide}.holds(size)) return false;
    // llvmpipe's proxy accepts textures that it then fails to make, from a little above 1.5 GiB.
    if (software())
        return Bytes{16 * static_cast<std::uint64_t>(size.area() * layers)} <= Bytes::mebibytes(1536);
    glTexImage3D(GL_PROXY_TEXTURE_2D_ARRAY, 0, GL_RGBA32UI, static_cast<GLsizei>(size.width),
                 static_cast<GLsizei>(size.height), layers, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
    GLint width = 0;
    glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &width);
    return width != 0;
}

}  // namespace lifescope::gl
