// A world that has settled stays so. So it is run on until it is seen to have, and the first such generation
// is then found by halving. The answer does not depend on the engine, or on when it happened to be looked at.

#include "simulation/settling_search.hpp"

#include "analysis/escape.hpp"
#include "analysis/specimen.hpp"
#include "core/text.hpp"

#include <set>

namespace lifescope {
namespace {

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
        const Generation goal = world_.generation() + stride;
        seek_(std::min(goal, cap_.value_or(goal)));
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
        constexpr std::uint64_t longest = 240;
        std::set<std::uint64_t> periods;
        for (std::uint64_t period = 1; period <= longest && period <= age() + 2; ++period)
            periods.insert(period);
        return firstReturnAmong(periods);
    }

    /// A gun would otherwise be run until memory gave out.
    Cells cellsUnlessGrowing() {
        Cells cells = world_.read(std::nullopt, progress_);
        const BigInteger tiles = cells.tree() != nullptr ? cells.tree()->tileCount()
                                                         : BigInteger(cells.expanded()->tiles().size());
        if (!mostTiles_) mostTiles_ = 4 * tiles + 100'000;
        if (tiles > *mostTiles_)
            throw Refusal("it has grown to {} cells with no sign of settling", grouped(cells.population()));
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
    std::optional<BigInteger> mostTiles_;
};

}  // namespace

std::optional<BigInteger> searchForSettling(LiveWorld& world, const std::optional<Generation>& cap,
                                            const Progress& progress,
                                            const std::function<void(const Generation&)>& seek) {
    Search search(world, cap, progress, seek);
    return world.grid().finite() ? search.onFiniteGrid() : search.onEndlessGrid();
}

}  // namespace lifescope
