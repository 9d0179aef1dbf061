#pragma once

#include "analysis/fate.hpp"
#include "core/grid.hpp"
#include "core/progress.hpp"

#include <string>

namespace lifescope {

/// Every object among some cells. Each live cell is in one of them, or else is active.
struct Census {
    /// An object in one phase and orientation.
    struct Form {
        Shape cells;
        Recurrence recurrence;
        /// Around its envelope.
        Rect sweep;
    };
    struct Sighting {
        /// What its form's cells are counted from. Near a seam it may lie just off the grid.
        Point origin;
        std::uint32_t form = 0;
    };
    struct Species {
        std::string apgcode;
        /// Empty if it has none.
        std::string_view name;
        std::vector<Sighting> sightings;
    };

    /// The rarest first.
    std::vector<Species> species;
    std::vector<Form> forms;
    std::uint64_t activeCells = 0;

    [[nodiscard]] const Form& formOf(const Sighting& sighting) const { return forms[sighting.form]; }
    [[nodiscard]] Pattern cellsOf(const Sighting& sighting) const {
        return patternOf(formOf(sighting).cells, sighting.origin);
    }
    [[nodiscard]] std::uint64_t objectCount() const;
    [[nodiscard]] std::uint64_t longestPeriod() const;
};

/// The longest period that a census can recognise.
constexpr std::uint64_t censusHorizon = 1024;

/// Periods up to 4 are always found. Longer ones, up to `horizon`, are looked for with an effort in
/// proportion to the population, which in a world that is still boiling may not reach them all.
[[nodiscard]] Census censusOf(const Pattern& cells, const Grid& grid, const Stepper& stepper,
                              const Progress& progress, std::uint64_t horizon = censusHorizon);

}  // namespace lifescope
