#include "engines/gpu/sleep_map.hpp"

#include "engines/gpu/circuit_text.hpp"
#include "engines/gpu/reducer.hpp"

namespace lifescope {
namespace {

constexpr Size regionSize{cellsPerBlock, 32};

}  // namespace

SleepMap::SleepMap(const Grid& grid, const Rule& rule, const TextureLayout& layout, gl::Defines aheadDefines)
    : grid_(grid),
      seamStart_(grid.glued() ? layout.whollyInGrid : layout.texels),
      surveyDefines_(std::move(aheadDefines)),
      cellDefines_(cellDefines(rule)),
      changing_({layout.texels.width / layout.texelsPerBlock(), divideUp(layout.rows(), regionSize.height)},
                gl::r8, gl::Wrap::repeat),
      sleep_(changing_.size(), gl::r8),
      nextSleep_(changing_.size(), gl::r8),
      mask_(layout.texels) {
    sleep_.clear();
}

void SleepMap::wakeAll(Generations wait) {
    if (std::exchange(surveys_, 0) != 0) sleep_.clear();
    untilSurvey_ = wait;
}

void SleepMap::survey(const gl::Surface& cells) {
    const gl::Program& surveying = survey_[surveyDefines_];
    useOnCells(surveying, grid_, cells);
    setSleep(surveying, sleep_);
    surveying.set("seamStart", seamStart_);
    drawInStrips(changing_, changing_.bounds(), regionSize.area());

    const gl::Program& spreading = spread_[cellDefines_];
    spreading.use();
    setSleep(spreading, sleep_);
    spreading.set("changing", changing_, 2);
    nextSleep_.draw(nextSleep_.bounds());
    std::swap(sleep_, nextSleep_);

    const gl::Program& masking = masking_[cellDefines_];
    masking.use();
    setSleep(masking, sleep_, Sleepers::skipped);
    mask_.draw();
    surveys_ = std::min(surveys_ + 1, 2);
    untilSurvey_ = surveyLife;
}

Sleepers SleepMap::beginPass(const gl::Surface& cells, Generations depth) {
    if (untilSurvey_ < depth) survey(cells);
    const auto last = std::exchange(lastDepth_, std::nullopt);
    return surveys_ == 2 && last && (last->count + depth.count) % 2 == 0 ? Sleepers::skipped
                                                                         : Sleepers::stepped;
}

void SleepMap::endPass(Generations depth) {
    untilSurvey_ -= depth;
    lastDepth_ = depth;
}

}  // namespace lifescope
