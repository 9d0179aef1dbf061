#include "viewer/tour.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

#include "formats/presets.hpp"

namespace lifescope {
namespace {

// A round, by the times at which each part of it ends.
constexpr Seconds overview{4};
constexpr Seconds descent{12};
constexpr Seconds visit{20};
constexpr Seconds ascent{27};

constexpr Seconds curtain{1.2};
/// Close up, the screen's shorter side has so many cells.
constexpr double cellsCloseUp = 120;

BigRect wholeOf(const Frame& frame) {
    const BigRect& extent = frame.extent;
    return frame.grid.finite() ? BigRect(frame.grid.bounds())
                               : extent.widened({extent.width() / 10 + 40, extent.height() / 10 + 40});
}

/// With no step in its speed or its acceleration.
double eased(Seconds from, Seconds to, Seconds now) {
    const double way = std::clamp((now - from) / (to - from), 0.0, 1.0);
    return way * way * way * (way * (6 * way - 15) + 10);
}

}  // namespace

double Tour::nearness() const {
    return eased(overview, descent, time_) - eased(visit, ascent, time_);
}

Speed Tour::speed() const {
    return {Speed::Unit::perSecond,
            {static_cast<std::uint64_t>(std::lround(120 * std::pow(0.125, nearness())))}};
}

std::optional<Camera> Tour::surveyWanted(const Frame& frame) {
    if (sinceSurvey_ < Seconds{0.4}) return std::nullopt;
    sinceSurvey_ = {};
    Camera camera(frame.grid, {384, 384});
    camera.jumpTo(camera.framing(wholeOf(frame), Rounding::powerOfTwo, Zoom{0}));
    return camera;
}

void Tour::beginWorld(const Frame& frame) {
    world_ = frame.revision.worlds;
    time_ = {};
    rounds_ = 0;
    own_ = std::exchange(asked_, false);
    dull_ = stale_ = false;
    sinceSurvey_ = forever;
    spots_.clear();
    activityBefore_.reset();
    home_.reset();
    goal_.reset();
}

void Tour::read(const RenderedView& survey, const Frame& frame) {
    const FramePlan& plan = survey.plan;
    const double side = std::exp2(plan.scale.level);
    const DensityImage& image = survey.image->inMemory;
    double live = 0;
    double changing = 0;
    spots_.clear();
    for (const DensityPatch& patch : plan.request.patches) {
        for (Point offset; offset.y < patch.squares.height(); ++offset.y) {
            for (offset.x = 0; offset.x < patch.squares.width(); ++offset.x) {
                const Densities densities = image[patch.destination + offset];
                live += densities.live;
                changing += densities.accent;
                if (densities.accent == 0) continue;
                const Point square = patch.squares.corner() + offset;
                spots_.push_back(
                    {(pixelsOf({square.x, square.y}) + 0.5) * side, static_cast<double>(densities.accent)});
            }
        }
    }
    const BigPoint& origin = plan.request.origin;
    spotsFrom_ = {BigPoint{origin.x << plan.scale.level, origin.y << plan.scale.level} + frame.grid.anchor()};

    // Life's soups pass this share near generation 4000, long before they settle. A pattern that somebody
    // made is given up only when nothing in it moves.
    dull_ = changing <= (frame.soup ? 0.06 * live : 0);
    activity_ = changing;
}

void Tour::aim(double reach) {
    if (spots_.empty()) return;
    if (goal_) {
        const glm::dvec2 from = *goal_ - spotsFrom_;
        const auto pull = [&](const Spot& spot) {
            const glm::dvec2 away = (spot.place - from) / reach;
            return spot.activity * spot.activity / std::pow(1 + glm::dot(away, away), 3);
        };
        glm::dvec2 sum{};
        double weight = 0;
        const Spot& strongest = *std::ranges::max_element(spots_, {}, pull);
        for (const Spot& spot : spots_) {
            if (glm::distance(spot.place, strongest.place) > reach) continue;
            sum += pull(spot) * spot.place;
            weight += pull(spot);
        }
        // Life that is screens away is not worth the rush.
        if (glm::distance(strongest.place, from) < 12 * reach) goal_ = spotsFrom_ + sum / weight;
        return;
    }
    std::vector<double> weights(spots_.size());
    std::ranges::transform(spots_, weights.begin(),
                           [](const Spot& spot) { return std::pow(spot.activity, 3); });
    goal_ = target_ =
        spotsFrom_ +
        spots_[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random_)].place;
}

void Tour::advance(Seconds elapsed, const Frame& frame, Camera& camera) {
    if (world_ != frame.revision.worlds) beginWorld(frame);
    elapsed = std::min(elapsed, Seconds{1});
    sinceSurvey_ += elapsed;
    const RenderedView* survey = frame.view(ViewId::survey);
    if (survey != nullptr && survey->revision.worlds == world_ &&
        std::exchange(surveyed_, survey->revision.cells) != survey->revision.cells) {
        read(*survey, frame);
        if (goal_) aim(std::max(cellsCloseUp / 3, std::exp2(survey->plan.scale.level)));
    }

    const bool leaving = (dull_ || stale_) && time_ <= overview && plan_ != Plan::oneWorld;
    darkness_ = std::clamp(darkness_ + (leaving ? 1 : -1) * (elapsed / curtain), 0.0, 1.0);
    if (!leaving) time_ += elapsed;
    if (time_ > overview && !goal_) aim(0);
    if (time_ >= ascent) endRound(frame);

    const BigRect whole = wholeOf(frame);
    // The spots are on the grid itself, and not on the copy that the camera may be over.
    const Camera::View fitted{Place::centreOf(whole),
                              fittingZoom(whole.size(), pixelsOf(camera.screen()), Rounding::none)};
    const double catchingUp = 1 - std::exp(-(elapsed / Seconds{1.5}));
    if (!home_) home_ = fitted;
    home_ = {home_->centre + catchingUp * (fitted.centre - home_->centre),
             {std::lerp(home_->zoom.level, fitted.zoom.level, catchingUp)}};
    if (!goal_) return camera.jumpTo(*home_);

    target_ = target_ + catchingUp * (*goal_ - target_);
    const Pixels screen = pixelsOf(camera.screen());
    const Zoom close = std::max(Zoom::of(std::min(screen.x, screen.y) / cellsCloseUp), home_->zoom);
    const Zoom zoom{std::lerp(home_->zoom.level, close.level, nearness())};
    // The target moves steadily across the screen to its middle, however fast the zoom.
    const double offCentre = (1 - nearness()) * home_->zoom.pixelsPerCell() / zoom.pixelsPerCell();
    camera.jumpTo({target_ + offCentre * (home_->centre - target_), zoom});
}

void Tour::endRound(const Frame& frame) {
    constexpr int mostRounds = 4;
    // Some rules boil for ever, and look the same throughout.
    const bool steady = activityBefore_ && std::abs(activity_ - *activityBefore_) < 0.04 * activity_;
    stale_ = frame.soup && (++rounds_ >= mostRounds || steady);
    activityBefore_ = activity_;
    time_ = {};
    goal_.reset();
}

std::optional<command::Reseed> Tour::nextWorld(const Frame& frame) {
    if (darkness_ < 1 || std::exchange(asked_, true)) return std::nullopt;
    const auto oneOf = [&](const auto& choices) { return choices[random_() % choices.size()]; };
    using enum SoupSymmetry;
    const Size size = frame.grid.size;
    Soup soup{random_() % 999'999'999 + 1, 0.5,
              oneOf(std::array{SoupKind::continents, SoupKind::continents, SoupKind::blobs}),
              oneOf(std::array{none, none, none, halfTurn, mirror, twoMirrors, quarterTurn, fourMirrors})};
    if (needsSquare(soup.symmetry) && size.width != size.height) soup.symmetry = none;
    // Rules whose soups keep their shape for a while, and do something worth seeing in it.
    constexpr std::array names{"Life",    "Life",   "Life",  "HighLife",  "Pedestrian Life", "Day & Night",
                               "DryLife", "Morley", "tlife", "Star Wars", "Brian's Brain"};
    // Its own worlds are short enough to replay, and would fill the memory that history has.
    using enum command::Reseed::Checkpoints;
    return command::Reseed{
        soup, std::nullopt,
        plan_ == Plan::newRules ? std::optional{presetNamed(oneOf(names))->rule()} : std::nullopt,
        own_ ? dropped : kept};
}

}  // namespace lifescope
