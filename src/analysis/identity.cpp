// A shape is followed until it is itself again. Failing that, the record of its population is looked at from
// time to time. Ash makes that periodic, and a gun or a puffer adds the same to it in every period; and a
// census then says which it is.

#include "analysis/identity.hpp"

#include "analysis/apgcode.hpp"
#include "analysis/escape.hpp"
#include "analysis/parts.hpp"
#include "core/transform.hpp"

#include <fmt/core.h>

#include <numeric>

namespace lifescope {
namespace {

using Kind = Identity::Kind;

std::string speedOf(const Recurrence& recurrence, const Rule& rule) {
    const auto [x, y] = recurrence.shift;
    const auto period = static_cast<Coordinate>(recurrence.period);
    const Coordinate far = std::max(std::abs(x), std::abs(y));
    const Coordinate near = std::min(std::abs(x), std::abs(y));
    const bool hexagonal = rule.shape == Neighbourhood::hexagonal;
    const bool orthogonal = near == 0 || (hexagonal && x == y);
    if (!orthogonal && (near != far || hexagonal))
        return fmt::format("({},{})c/{} oblique", far, near, period);
    const Coordinate common = std::gcd(far, period);
    return fmt::format("{}c{} {}", far == common ? "" : std::to_string(far / common),
                       period == common ? "" : fmt::format("/{}", period / common),
                       orthogonal ? "orthogonal" : "diagonal");
}

/// A shape at some age.
struct Phase {
    Shape cells;
    std::uint64_t age = 0;
};

class Examiner {
public:
    Examiner(const Pattern& cells, const Stepper& stepper, const Progress& progress)
        : stepper_(stepper), progress_(progress), start_{shapeOf(centred(cells))} {
        identity_.population = start_.cells.size();
        identity_.bounds = cells.bounds();
    }

    Identity examine() && {
        // Until a glider could have crossed it twice, its far side may have a surprise in store.
        const auto span =
            static_cast<std::uint64_t>(std::max(identity_.bounds.width(), identity_.bounds.height()));
        const std::uint64_t settlingIn = std::max<std::uint64_t>(8 * span, 512);
        std::uint64_t nextLook = 64;
        for (Phase now = start_; identity_.population != 0;) {
            populations_.push_back(static_cast<std::int64_t>(now.cells.size()));
            advance(now, now.age + 1);
            if (const auto shift =
                    stepper_.inPhase(now.age) ? shiftBetween(start_.cells, now.cells) : std::nullopt) {
                recurs({now.age, *shift});
                break;
            }
            const bool spent = shareSpent(now) >= 1;
            if (now.age != nextLook && !spent) continue;
            nextLook += std::bit_floor(nextLook) / 4;
            if (const auto period = periodOfGrowth();
                period && (gainOver(*period) == 0 ? settles(now, *period)
                                                  : now.age >= settlingIn && grows(now, *period)))
                break;
            if (!spent) continue;
            identity_.kind = Kind::unknown;
            identity_.generations = now.age;
            break;
        }
        if (identity_.recurrence && identity_.recurrence->moves())
            identity_.speed = speedOf(*identity_.recurrence, stepper_.rule());
        return std::move(identity_);
    }

private:
    [[nodiscard]] double shareSpent(const Phase& now) const {
        return std::max(static_cast<double>(now.age) / mostGenerationsToIdentify,
                        static_cast<double>(effort_) / mostCellsToIdentify);
    }

    void advance(Phase& phase, std::uint64_t age) {
        for (; phase.age < age; ++phase.age) {
            effort_ += phase.cells.size();
            if (phase.age % 16 == 0 || phase.cells.size() > 10'000)
                progress_.report(fraction_ = std::clamp(shareSpent(phase), fraction_, 1.0));
            phase.cells = stepper_.next(phase.cells, phase.age);
        }
    }

    [[nodiscard]] Census censusAt(const Phase& phase, std::uint64_t horizon) const {
        return censusOf(patternOf(phase.cells), {}, stepper_.at(phase.age), progress_.holdingAt(fraction_),
                        horizon);
    }

    void recurs(const Recurrence& recurrence) {
        identity_.kind = recurrence.moves()      ? Kind::spaceship
                         : recurrence.period > 1 ? Kind::oscillator
                                                 : Kind::stillLife;
        identity_.recurrence = recurrence;
        identity_.apgcode = Speller(stepper_).apgcodeOf(start_.cells, recurrence);
        identity_.name = commonNameOf(identity_.apgcode, stepper_.rule());
        Rect box;
        Shape changed;
        std::uint64_t changes = 0;
        for (Phase now = start_; now.age < recurrence.period; changed.clear()) {
            const Shape before = now.cells;
            const Rect bounds = boundsOf(before);
            box = box.united(recurrence.moves() ? Rect::at({}, bounds.size()) : bounds);
            advance(now, now.age + 1);
            std::ranges::set_symmetric_difference(before, now.cells, std::back_inserter(changed));
            changes += changed.size();
        }
        identity_.box = box.size();
        identity_.heat = static_cast<double>(changes) / static_cast<double>(recurrence.period);
    }

    /// The shortest in which, throughout the later half of the record, the population gains what it gained in
    /// the period before. The gain itself may vary, with the phase of what was last made.
    [[nodiscard]] std::optional<std::uint64_t> periodOfGrowth() const {
        const std::size_t length = populations_.size();
        for (std::size_t period = 1; period <= length / 8; ++period) {
            std::size_t age = length - 1;
            while (age >= length / 2 + 2 * period &&
                   populations_[age] + populations_[age - 2 * period] == 2 * populations_[age - period])
                --age;
            if (age < length / 2 + 2 * period && stepper_.inPhase(period)) return period;
        }
        return std::nullopt;
    }

    /// Averaged over the phases.
    [[nodiscard]] double gainOver(std::uint64_t period) const {
        const auto last = populations_.end() - static_cast<std::ptrdiff_t>(period);
        return (std::accumulate(last, populations_.end(), 0.0) -
                std::accumulate(last - static_cast<std::ptrdiff_t>(period), last, 0.0)) /
               static_cast<double>(period);
    }

    bool settles(const Phase& now, std::uint64_t period) {
        const Census ash = censusAt(now, censusHorizon);
        if (!settledPeriodOf(ash, {})) return false;
        // It is ash no sooner than its population says, and seldom later.
        std::size_t lifespan = populations_.size() - period;
        while (lifespan > 0 && populations_[lifespan - 1] == populations_[lifespan - 1 + period]) --lifespan;
        for (Phase then = start_; lifespan <= now.age; ++lifespan) {
            advance(then, lifespan);
            identity_.ash = censusAt(then, lifespan < now.age ? ash.longestPeriod() : censusHorizon);
            if (settledPeriodOf(identity_.ash, {})) break;
        }
        const auto sameVelocity = [](const Census::Form& first, const Census::Form& second) {
            return first.recurrence.keepsPaceWith(second.recurrence);
        };
        // Such objects will all come round together, in time.
        if (lifespan == 0 &&
            std::equal(ash.forms.begin() + 1, ash.forms.end(), ash.forms.begin(), sameVelocity)) {
            identity_.ash = {};
            return false;
        }
        identity_.kind = lifespan == 0 ? Kind::constellation : Kind::transient;
        identity_.generations = lifespan;
        return true;
    }

    /// A pattern that grows, less all that it has made.
    struct Works {
        Shape cells;
        std::uint64_t ashCount = 0;
    };

    [[nodiscard]] Works worksOf(const Phase& phase) const {
        constexpr std::uint64_t longestPeriodMade = 64;
        const Census census = censusAt(phase, longestPeriodMade);
        Works works;
        Shape made;
        for (const Census::Species& species : census.species) {
            for (const Census::Sighting& sighting : species.sightings) {
                const Census::Form& form = census.formOf(sighting);
                for (const Spot spot : form.cells) made.push_back(spot + Spot::of(sighting.origin));
                works.ashCount += form.recurrence.moves() ? 0 : 1;
            }
        }
        std::ranges::sort(made);
        std::ranges::set_difference(phase.cells, made, std::back_inserter(works.cells));
        return works;
    }

    /// The population's period may be a part of the true one, as with a gun of several barrels; or a multiple
    /// of it, if what is made has a period of its own.
    bool grows(const Phase& now, std::uint64_t period) {
        if (gainOver(period) < 0) return false;
        const Works works = worksOf(now);
        identity_.kind = Kind::linearGrowth;
        identity_.recurrence = {period, {}};
        constexpr int mostBarrels = 8;
        for (Phase later = now; later.age < now.age + mostBarrels * period;) {
            advance(later, later.age + period);
            const Works then = worksOf(later);
            const auto shift = shiftBetween(works.cells, then.cells);
            if (!shift) continue;
            identity_.kind = *shift == Point{}                ? Kind::gun
                             : then.ashCount > works.ashCount ? Kind::puffer
                                                              : Kind::rake;
            identity_.recurrence = shortestWithin({later.age - now.age, *shift}, now, works.cells);
            break;
        }
        identity_.growth = gainOver(period) * static_cast<double>(identity_.recurrence->period) /
                           static_cast<double>(period);
        return true;
    }

    Recurrence shortestWithin(const Recurrence& whole, const Phase& now, const Shape& works) {
        Phase later = now;
        for (std::uint64_t period = 1; period < whole.period; ++period) {
            if (whole.period % period != 0 || !stepper_.inPhase(period)) continue;
            advance(later, now.age + period);
            const auto shift = shiftBetween(works, worksOf(later).cells);
            if (shift && whole.keepsPaceWith({period, *shift})) return {period, *shift};
        }
        return whole;
    }

    const Stepper& stepper_;
    const Progress& progress_;
    const Phase start_;
    std::vector<std::int64_t> populations_;
    std::uint64_t effort_ = 0;
    double fraction_ = 0;
    Identity identity_;
};

}  // namespace

Identity identify(const Pattern& cells, const Stepper& stepper, const Progress& progress) {
    // More could not be followed for long enough to learn anything, and would take gigabytes to try.
    constexpr std::uint64_t mostAtOnce = mostCellsToIdentify / 32;
    if (const std::uint64_t population = cells.population(); population > mostAtOnce)
        return {.kind = Kind::unknown, .population = population, .bounds = cells.bounds()};
    return Examiner(cells, stepper, progress).examine();
}

Pattern objectNear(Point place, const Pattern& cells, const Stepper& stepper, const Progress& progress) {
    const Shape all = shapeOf(cells);
    if (all.empty()) return {};
    const Spot nearest = std::ranges::min(all, {}, [&](Spot spot) {
        const Point way = spot.point() - place;
        return way.x * way.x + way.y * way.y;
    });
    const Census census = censusOf(cells, {}, stepper, progress);
    for (const Census::Species& species : census.species)
        for (const Census::Sighting& sighting : species.sightings)
            if (std::ranges::binary_search(census.formOf(sighting).cells,
                                           nearest - Spot::of(sighting.origin)))
                return census.cellsOf(sighting);
    // Long enough for a gun to have used all its parts, unless it is amid a soup.
    const std::uint64_t generations = std::clamp<std::uint64_t>(1'000'000 / all.size(), 4, 256);
    for (const Shape& part : partsOf(all, stepper, generations))
        if (std::ranges::binary_search(part, nearest)) return patternOf(part);
    return {};
}

}  // namespace lifescope
