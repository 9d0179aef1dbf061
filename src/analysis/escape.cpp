#include "analysis/escape.hpp"

#include <numeric>

namespace lifescope {
namespace {

/// The box of an object's envelope, which moves steadily with it.
struct Body {
    Rect box;
    Recurrence recurrence;
};

/// Whether their boxes ever come near enough to share a neighbour. Along a side that has an end, sooner or
/// later they will.
bool mayMeet(const Body& first, const Body& second, const Grid& grid) {
    // The census has seen that these keep clear of each other.
    if (first.recurrence.keepsPaceWith(second.recurrence)) return false;
    const Point closing = first.recurrence.gainOn(second.recurrence);
    double from = 0;
    double until = std::numeric_limits<double>::infinity();
    const auto overlap = [&](Coordinate speed, Coordinate nearest, Coordinate furthest) {
        if (speed == 0) {
            if (nearest >= 0 || furthest <= 0) until = 0;
            return;
        }
        const double enters = static_cast<double>(nearest) / static_cast<double>(speed);
        const double leaves = static_cast<double>(furthest) / static_cast<double>(speed);
        from = std::max(from, std::min(enters, leaves));
        until = std::min(until, std::max(enters, leaves));
    };
    const Rect zone = second.box.widened({2, 2});
    if (grid.size.width == 0) overlap(closing.x, zone.left - first.box.right, zone.right - first.box.left);
    if (grid.size.height == 0) overlap(closing.y, zone.top - first.box.bottom, zone.bottom - first.box.top);
    return from < until;
}

/// The least common multiple, which for many oscillators may be any size.
BigInteger commonPeriod(const BigInteger& others, std::uint64_t period) {
    return others * (period / std::gcd((others % period).nearest<std::uint64_t>(), period));
}

}  // namespace

std::optional<BigInteger> settledPeriodOf(const Census& census, const Grid& grid) {
    if (census.activeCells != 0) return std::nullopt;
    std::vector<Body> ships;
    std::vector<Body> ash;
    BigInteger shipsPeriod = 1;
    BigInteger ashPeriod = 1;
    Body allAsh;
    for (const Census::Species& species : census.species) {
        const Recurrence& usual = census.formOf(species.sightings.front()).recurrence;
        BigInteger& period = usual.moves() ? shipsPeriod : ashPeriod;
        period = commonPeriod(period, usual.period);
        for (const Census::Sighting& sighting : species.sightings) {
            const Body body{census.formOf(sighting).sweep.moved(sighting.origin),
                            census.formOf(sighting).recurrence};
            (usual.moves() ? ships : ash).push_back(body);
            if (!usual.moves()) allAsh.box = allAsh.box.united(body.box);
        }
    }
    for (auto ship = ships.begin(); ship != ships.end(); ++ship) {
        const Point shift = ship->recurrence.shift;
        const auto inItsWay = [&](const Body& other) { return mayMeet(*ship, other, grid); };
        if (grid.hasDeadEdges() && (grid.size.width != 0 ? shift.x : shift.y) != 0) return std::nullopt;
        if (std::any_of(ships.begin(), ship, inItsWay) ||
            (inItsWay(allAsh) && std::ranges::any_of(ash, inItsWay)))
            return std::nullopt;
        // One that goes round a tube stays, and comes back to where it is after a whole number of laps.
        if (grid.glued() && (grid.size.width != 0 ? shift.y : shift.x) == 0) {
            const Coordinate lap = grid.size.width + grid.size.height;
            ashPeriod =
                commonPeriod(ashPeriod, ship->recurrence.period * (lap / std::gcd(lap, shift.x + shift.y)));
            shipsPeriod = ashPeriod;
        }
    }
    return ash.empty() ? shipsPeriod : ashPeriod;
}

}  // namespace lifescope
