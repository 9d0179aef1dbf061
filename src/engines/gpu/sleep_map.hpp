#pragma once

#include "engines/gpu/kernel.hpp"
#include "engines/gpu/texture_layout.hpp"

namespace lifescope {

/// Which regions of 128x32 cells a pass can skip. It is worked out on the device, and stays there.
///
///     cells -> survey.frag -> what is changing -> sleep.frag -> what is out of its reach
///
/// A change travels a cell a generation at most, so what a survey finds asleep has period 2 until the next.
/// If it was asleep at the one before too, and a pass's depth and the last one's add up to an even number,
/// then the back texture already holds what it will come to.
class SleepMap {
public:
    /// How long a survey holds good: the 64 rows that sleep.frag reaches, less those that it looks ahead.
    static constexpr Generations surveyLife{62};

    SleepMap(const Grid& grid, const Rule& rule, const TextureLayout& layout, gl::Defines aheadDefines);

    /// Under other rules nothing sleeps, since two generations of their circuits take seconds to compile.
    static bool suits(const Rule& rule) {
        return rule.states == 2 || (rule.isTotalistic() && rule.digits() <= 4);
    }

    /// For shaders/sleep.glsl.
    [[nodiscard]] const gl::Surface& surface() const { return sleep_; }
    /// It allows the texels that are not skipped.
    [[nodiscard]] const gl::Mask& mask() const { return mask_; }

    /// Says that cells have been edited, and how long to wait for the next survey.
    void wakeAll(Generations wait = surveyLife);
    /// Keeps all awake through a pass of this depth.
    void postpone(Generations depth) { wakeAll(std::max(untilSurvey_, depth)); }
    /// Surveys the cells if it is time. A pass that was never ended is given up.
    Sleepers beginPass(const gl::Surface& cells, Generations depth);
    void endPass(Generations depth);

private:
    void survey(const gl::Surface& cells);

    Grid grid_;
    Size seamStart_;
    gl::Defines surveyDefines_;
    gl::Defines cellDefines_;
    gl::ProgramCache survey_{"survey.frag"};
    gl::ProgramCache spread_{"sleep.frag"};
    gl::ProgramCache masking_{"skip_mask.frag"};
    gl::Surface changing_;
    gl::Surface sleep_;
    gl::Surface nextSleep_;
    gl::Mask mask_;
    /// Since the last edit.
    int surveys_ = 0;
    Generations untilSurvey_ = surveyLife;
    /// Nothing, if the back texture has been spoilt since.
    std::optional<Generations> lastDepth_;
};

}  // namespace lifescope
