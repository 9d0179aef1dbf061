#include "analysis/forecast.hpp"

#include "core/transform.hpp"

namespace lifescope {
namespace {

/// Cells in any state. The stepper moves the live ones on; the states, if there are more than two, follow.
class Evolution {
public:
    Evolution(const Pattern& cells, const Rect& room, const Stepper& stepper)
        : stepper_(stepper), room_(room), live_(shapeOf(converted(cells, stepper.rule(), Rule{}))) {
        if (hasStates()) states_ = cells;
    }

    [[nodiscard]] const Shape& live() const { return live_; }
    [[nodiscard]] Pattern cells() const { return hasStates() ? states_ : patternOf(live_); }
    [[nodiscard]] std::uint64_t effortToStep() const {
        return hasStates() ? 8 * states_.population() : live_.size();
    }

    /// Whether it has each live cell that the other has in the region.
    [[nodiscard]] bool includes(const Evolution& other, const Rect& region) const {
        return std::ranges::all_of(other.live_, [&](Spot spot) {
            return !region.contains(spot.point()) || std::ranges::binary_search(live_, spot);
        });
    }

    void step() {
        live_ = stepper_.next(live_, age_++);
        std::erase_if(live_, [&](Spot spot) { return !room_.contains(spot.point()); });
        if (hasStates()) stepStates();
    }

private:
    [[nodiscard]] bool hasStates() const { return stepper_.rule().states > 2; }

    [[nodiscard]] StateSet statesAround(Point cell) const {
        StateSet around = 0;
        for (int y = -1; y <= 1; ++y)
            for (int x = -1; x <= 1; ++x)
                if ((stepper_.rule().neighbours() & cellOfSquare(x, y)) != 0)
                    around |= 1U << states_.stateAt(cell + Point{x, y});
        return around;
    }

    void stepStates() {
        const Rule& rule = stepper_.rule();
        const Shape byTheTable = std::exchange(live_, {});
        Shape places;
        std::ranges::set_union(byTheTable, shapeOf(states_), std::back_inserter(places));
        Pattern next;
        Pattern::Writer writer(next);
        for (const Spot spot : places) {
            const State state =
                rule.next(states_.stateAt(spot.point()), std::ranges::binary_search(byTheTable, spot),
                          rule.hasMarks() ? statesAround(spot.point()) : 0);
            writer.addInState(spot.point(), 1, state);
            if (rule.isLive(state)) live_.push_back(spot);
        }
        states_ = std::move(next);
    }

    const Stepper& stepper_;
    Rect room_;
    Shape live_;
    Pattern states_;
    std::uint64_t age_ = 0;
};

}  // namespace

Forecast forecastOf(const Pattern& cells, const Pattern& stamp, const Rect& room, const Stepper& stepper) {
    constexpr std::uint64_t mostEffort = 500'000;
    const Rect footprint = stamp.bounds();
    Evolution together(cells, room, stepper);
    Evolution alone(stamp, room, stepper);
    std::uint64_t effort = 0;
    bool touched = false;
    std::uint64_t wholeFor = 0;
    const auto step = [&] {
        effort += together.effortToStep() + 2 * alone.effortToStep();
        together.step();
        alone.step();
        wholeFor = together.includes(alone, footprint) ? wholeFor + 1 : 0;
        touched |= wholeFor == 0;
    };

    Forecast forecast;
    Pattern::Writer paths(forecast.paths);
    for (; forecast.generations < longestForecast && (effort < mostEffort || forecast.generations % 2 != 0);
         ++forecast.generations) {
        step();
        for (const Spot spot : together.live()) paths.add(spot.point(), 1);
    }
    forecast.future = together.cells();
    if (!touched) return forecast;
    // It may be in the middle of a bite. A fire may pass through its shape, but does not stay so.
    constexpr std::uint64_t mended = 6;
    for (std::uint64_t more = 0; more < forecast.generations / 2 && wholeFor < mended; ++more) step();
    forecast.verdict = wholeFor >= mended ? Forecast::Verdict::recovers : Forecast::Verdict::changed;
    return forecast;
}

Pattern stepped(const Pattern& cells, const Stepper& stepper) {
    Evolution evolution(cells, Grid{}.bounds(), stepper);
    evolution.step();
    return evolution.cells();
}

}  // namespace lifescope
