// A world that has settled stays so. So it is run on until it is seen to have, and the first such generation
// is then found by halving. The answer does not depend on the engine, or on when it happened to be looked at.

#include "simulation/settling_search.hpp"

#include "analysis/escape.hpp"
#include "analysis/specimen.hpp"
#include "core/cell_algebra.hpp"
#include "core/text.hpp"

#include <set>

namespace lifescope {
namespace {

/// Most periods divide it.
constexpr std::uint64_t longestUsualPeriod = 240;

class Search {
public:
    Search(LiveWorld& world, const std::optional<Generation>& cap, const Progress& progress,
           const std::function<void(const Generation&)>& seek)
        : world_(world), cap_(cap), progress_(progress), seek_(seek) {}

    std::optional<BigInteger> onFiniteGrid() {
        constexpr int shortestStride = 16;
        while (!world_.cycle() && !atCap()) runOn(shortestStride + age() / 8);
        const Generation seen = world_.generation();
        std::optional<BigInteger> period = world_.period() ? std::optional<BigInteger>(world_.period()->count)
                                           : world_.cycle() ? firstReturnAmong(divisorsOf(*world_.cycle()))
                                                            : lastLook();
        if (!period) {
            seek_(seen);
            return std::nullopt;
        }
        narrowDown(seen, [&] { return firstReturnAmong({period->nearest<std::uint64_t>()}).has_value(); });
        return period;
    }

    std::optional<BigInteger> onEndlessGrid() {
        Specimen::requireObjects(world_.rule(), world_.grid());
        // Looking for long periods is slow among fires, and they could not have shown themselves yet.
        std::uint64_t horizon = 4;
        std::optional<BigInteger> period;
        const auto settled = [&] {
            const Specimen specimen(
                World{world_.grid(), world_.rule(), world_.generation(), {}, cellsUnlessGrowing()});
            const Census census =
                censusOf(*specimen.cells, world_.grid(), specimen.stepper, progress_, horizon);
            const auto found = settledPeriodOf(census, world_.grid());
            if (found) {
                period = found;
                horizon = census.longestPeriod();
            }
            return found.has_value();
        };
        while (!settled()) {
            if (atCap()) return std::nullopt;
            earliest_ = horizon < censusHorizon ? start_ : world_.generation() + 1;
            constexpr int shortestStride = 64;
            runOn(shortestStride + age() / 2);
            horizon =
                atCap() ? censusHorizon
                        : std::clamp<std::uint64_t>((age() / 32).nearest<std::uint64_t>(), 4, censusHorizon);
        }
        narrowDown(world_.generation(), settled);
        return period;
    }

private:
    [[nodiscard]] BigInteger age() const { return world_.generation() - start_; }
    [[nodiscard]] bool atCap() const { return cap_ && world_.generation() >= *cap_; }

    void runOn(const BigInteger& stride) {
        if (!cap_) refuseIfHopeless();
        const Generation goal = world_.generation() + stride;
        seek_(std::min(goal, cap_.value_or(goal)));
    }

    /// Some rules boil for ever, and the periods in some ash have a common multiple that no run would
    /// reach. Nothing proves either, so this waits for longer than Life's soups take, and longer still
    /// if that is cheap.
    void refuseIfHopeless() {
        constexpr int longestFire = 1 << 15;
        if (age() < longestFire) return;
        BigRect whole = world_.grid().bounds();
        if (!world_.grid().finite()) world_.use(progress_, [&](Engine& engine) { whole = engine.extent(); });
        const auto hasWaited = [&](int leastAge, int cellUpdatesExponent) {
            return age() >= leastAge && (age() >= 32 * leastAge ||
                                         age() * whole.size().area() >= BigInteger(1) << cellUpdatesExponent);
        };
        if (world_.grid().finite() && hasWaited(32 * longestFire, 42))
            throw Refusal("it has not repeated yet; give --generations to wait for longer");
        if (!hasWaited(longestFire, 38)) return;

        const BigRect sample = BigRect(Rect::centred({256, 256})).moved(whole.centre()).intersected(whole);
        const Cells before = world_.read(sample, progress_);
        seek_(world_.generation() + longestUsualPeriod);
        const Cells after = world_.read(sample, progress_);
        const Population changed = united(without(before, after), without(after, before)).population();
        if (32 * changed > sample.size().area())
            throw Refusal(
                "it is still boiling, with no sign of settling; give --generations to wait for longer");
    }

    std::uint64_t fingerprint() {
        std::uint64_t value = 0;
        world_.use(progress_, [&](Engine& engine) { value = engine.fingerprint(); });
        return value;
    }

    static std::set<std::uint64_t> divisorsOf(const BigInteger& cycle) {
        const auto whole = cycle.nearest<std::uint64_t>();
        std::set<std::uint64_t> divisors;
        for (std::uint64_t divisor = 1; divisor <= whole / divisor; ++divisor)
            if (whole % divisor == 0) divisors.insert({divisor, whole / divisor});
        return divisors;
    }

    std::optional<BigInteger> firstReturnAmong(const std::set<std::uint64_t>& periods) {
        const Generation from = world_.generation();
        const std::uint64_t first = fingerprint();
        for (const std::uint64_t period : periods) {
            seek_(from + period);
            if (fingerprint() == first) return period;
        }
        return std::nullopt;
    }

    /// It may have settled just before the cap, with no time to be noticed.
    std::optional<BigInteger> lastLook() {
        std::set<std::uint64_t> periods;
        for (std::uint64_t period = 1; period <= longestUsualPeriod && period <= age() + 2; ++period)
            periods.insert(period);
        return firstReturnAmong(periods);
    }

    /// A gun would otherwise be run until memory gave out.
    Cells cellsUnlessGrowing() {
        Cells cells = world_.read(std::nullopt, progress_);
        if (cap_) return cells;
        const BigInteger tiles = cells.tree() != nullptr ? cells.tree()->tileCount()
                                                         : BigInteger(cells.expanded()->tiles().size());
        const Population population = cells.population();
        if (!largest_) largest_ = {4 * tiles + 100'000, 4 * population + 5'000'000};
        if (tiles > largest_->tiles || population > largest_->population)
            throw Refusal("it has grown to {} cells with no sign of settling", grouped(population));
        return cells;
    }

    /// `settled` is asked about the present, and may run the world on.
    void narrowDown(Generation latest, const std::function<bool()>& settled) {
        while (earliest_ < latest) {
            const Generation middle = earliest_ + (latest - earliest_) / 2;
            seek_(middle);
            if (settled())
                latest = middle;
            else
                earliest_ = middle + 1;
        }
        seek_(latest);
    }

    LiveWorld& world_;
    const std::optional<Generation>& cap_;
    const Progress& progress_;
    const std::function<void(const Generation&)>& seek_;
    const Generation start_ = world_.generation();
    /// It had not settled before this.
    Generation earliest_ = start_;
    struct Growth {
        BigInteger tiles;
        Population population;
    };
    std::optional<Growth> largest_;
};

}  // namespace

std::optional<BigInteger> searchForSettling(LiveWorld& world, const std::optional<Generation>& cap,
                                            const Progress& progress,
                                            const std::function<void(const Generation&)>& seek) {
    Search search(world, cap, progress, seek);
    return world.grid().finite() ? search.onFiniteGrid() : search.onEndlessGrid();
}

}  // namespace lifescope
