#pragma once

#include "analysis/census.hpp"
#include "core/names.hpp"

namespace lifescope {

/// What some cells are, when left alone on the open plane.
struct Identity {
    enum class Kind {
        empty,
        stillLife,
        oscillator,
        spaceship,
        /// Objects that are apart, and drift further apart.
        constellation,
        /// These three repeat in place, move and leave ash, or move and give off only ships.
        gun,
        puffer,
        rake,
        /// Its population grows steadily, in some other way.
        linearGrowth,
        /// It turns into ash, or into nothing.
        transient,
        unknown,
    };

    Kind kind = Kind::empty;
    std::uint64_t population = 0;
    Rect bounds;
    /// For one that grows, that of the part that does the work.
    std::optional<Recurrence> recurrence;
    /// As in "c/4 diagonal".
    std::string speed;
    /// These are for still lifes, oscillators and spaceships. Heat is the mean number of cells that change in
    /// a generation.
    std::string apgcode;
    std::string_view name;
    std::optional<double> heat;
    /// Holds each of its phases; for one that stays put, all of them at once.
    std::optional<Size> box;
    /// In cells a period.
    std::optional<double> growth;
    /// A transient's lifespan; or for how long an unknown one was followed.
    std::uint64_t generations = 0;
    /// What a transient leaves, or what a constellation is made of.
    Census ash;

    /// What it does, as in "spaceship, c/4 diagonal, period 4".
    [[nodiscard]] std::string behaviour() const;
    /// All that is known, in two lines.
    [[nodiscard]] std::string text() const;
};

inline constexpr auto identityKindNames = [] {
    using enum Identity::Kind;
    return std::to_array<Named<Identity::Kind>>({{"empty", empty},
                                                 {"still life", stillLife},
                                                 {"oscillator", oscillator},
                                                 {"spaceship", spaceship},
                                                 {"constellation", constellation},
                                                 {"gun", gun},
                                                 {"puffer", puffer},
                                                 {"rake", rake},
                                                 {"linear growth", linearGrowth},
                                                 {"transient", transient},
                                                 {"unknown", unknown}});
}();

/// The effort after which identify() gives up: so many generations, or so many live cells over all of them.
constexpr std::uint64_t mostGenerationsToIdentify = 1 << 17;
constexpr std::uint64_t mostCellsToIdentify = 250'000'000;

[[nodiscard]] Identity identify(const Pattern& cells, const Stepper& stepper, const Progress& progress);

/// The object that has the live cell nearest to a place; or if that is active, all that it will work with.
/// They are within a Spot's reach.
[[nodiscard]] Pattern objectNear(Point place, const Pattern& cells, const Stepper& stepper,
                                 const Progress& progress);

}  // namespace lifescope
