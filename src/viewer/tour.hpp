#pragma once

#include <random>

#include "simulation/commands.hpp"
#include "simulation/frame.hpp"
#include "simulation/speed.hpp"

namespace lifescope {

/// A show that needs nobody: round after round, the camera glides from the whole world down to where
/// something is happening, and back. It steers by a survey: a small picture of the whole world, read a few
/// times a second.
class Tour {
public:
    /// What it does about a world that has grown dull.
    enum class Plan { oneWorld, newSoups, newRules };

    Tour(std::uint64_t seed, Plan plan) : random_(seed), plan_(plan) {}

    /// The camera for ViewId::survey, if it is time for another. On the infinite plane the frame must have
    /// had its extent looked for.
    std::optional<Camera> surveyWanted(const Frame& frame);
    /// Moves the camera on.
    void advance(Seconds elapsed, const Frame& frame, Camera& camera);

    /// Brisk from far off, and slow enough to follow close up.
    [[nodiscard]] Speed speed() const;
    /// From 0 to 1: how far the picture has faded out, between one world and the next.
    [[nodiscard]] float darkness() const { return static_cast<float>(darkness_); }

    /// Once the world is dull and has faded out, the one to follow it. The caller must post it.
    std::optional<command::Reseed> nextWorld(const Frame& frame);

private:
    struct Spot {
        /// From spotsFrom_.
        glm::dvec2 place;
        double activity = 0;
    };

    void beginWorld(const Frame& frame);
    void endRound(const Frame& frame);
    void read(const RenderedView& survey, const Frame& frame);
    /// Picks among the liveliest spots, or keeps to the life around the one picked.
    void aim(double reach);
    /// From 0, for the whole world, to 1.
    [[nodiscard]] double nearness() const;

    std::mt19937_64 random_;
    Plan plan_;
    std::optional<std::uint64_t> world_;
    /// Into this round.
    Seconds time_{};
    int rounds_ = 0;
    double darkness_ = 0;
    /// Little is happening; or it has been seen for long enough.
    bool dull_ = false;
    bool stale_ = false;
    bool asked_ = false;
    /// Whether the present world is one that it asked for.
    bool own_ = false;

    Seconds sinceSurvey_ = forever;
    /// The Revision::cells of the last that was read.
    std::optional<std::uint64_t> surveyed_;
    std::vector<Spot> spots_;
    Place spotsFrom_;
    /// How much is changing, and was when this round began.
    double activity_ = 0;
    std::optional<double> activityBefore_;

    std::optional<Camera::View> home_;
    /// Where the life is, and where the camera has got to in following it.
    std::optional<Place> goal_;
    Place target_;
};

}  // namespace lifescope
