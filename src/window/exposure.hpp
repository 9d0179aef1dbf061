#pragma once

#include "gl/program.hpp"
#include "simulation/frame.hpp"

namespace lifescope {

/// The macro ASH_AND_FIRE: the channels of a view's image that are drawn dim and bright. With two states they
/// are the live cells and the changing ones; with more, the others and the live.
gl::Defines channelsOf(const RenderedView& view);

/// A light meter. It works on the device, and leaves its reading in a texel there (shaders/exposure.frag), so
/// that no frame waits for it.
class Exposure {
public:
    /// Goes so much of the way, from 0 to 1, to what suits this image.
    void adapt(const gl::Surface& densities, const RenderedView& view, float share);
    [[nodiscard]] const gl::Surface& texel() const { return now_; }

private:
    static constexpr Size samplers{16, 16};

    gl::ProgramCache meters_{"meter.frag"};
    gl::Program summary_{"exposure.frag", gl::Defines().value("SIDE", samplers.width)};
    gl::Surface sums_{samplers, gl::rgba32f};
    gl::Surface now_{{1, 1}, gl::rgba32f};
    gl::Surface last_{{1, 1}, gl::rgba32f};
};

}  // namespace lifescope
