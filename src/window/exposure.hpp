#pragma once

#include "camera/frame_plan.hpp"
#include "gl/program.hpp"

namespace lifescope {

/// A light meter. It works on the device, and leaves its reading in a texel there (shaders/exposure.frag), so
/// that no frame waits for it.
class Exposure {
public:
    /// Goes so much of the way, from 0 to 1, to what suits this image.
    void adapt(const gl::Surface& densities, const FramePlan& plan, float share);
    [[nodiscard]] const gl::Surface& texel() const { return now_; }

private:
    static constexpr Size samplers{16, 16};

    gl::Program meter_{"meter.frag", gl::Defines().value("SIDE", samplers.width)};
    gl::Program summary_{"exposure.frag", gl::Defines().value("SIDE", samplers.width)};
    gl::Surface sums_{samplers, gl::rgba32f};
    gl::Surface now_{{1, 1}, gl::rgba32f};
    gl::Surface last_{{1, 1}, gl::rgba32f};
};

}  // namespace lifescope
