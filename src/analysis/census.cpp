// Ash is millions of objects of a few hundred shapes, so each shape is worked out once and then looked up.
//
//   1. Each group of cells is followed by itself for a few generations, and sweeps its envelope. That joins
//      the groups that may touch in a later phase.
//   2. Those that did not recur in place may be pieces of an oscillator. They are followed further and
//      further, and joined to whatever they would reach. A guess that recurs is swept for good; the rest are
//      forgotten, so that they do not swallow the ash around them.
//   3. The groups that result are split into parts, and those are counted.

#include "analysis/census.hpp"

#include "analysis/apgcode.hpp"
#include "analysis/groups.hpp"
#include "analysis/parts.hpp"

#include <map>

namespace lifescope {
namespace {

using Group = Groups::Group;

/// Enough for nearly all of a soup's ash, and for the glider.
constexpr std::uint64_t glance = 4;

Shape inOrder(Shape cells) {
    std::ranges::sort(cells);
    return cells;
}

/// Remembers what has been made of each shape. Those that never come again, in a boiling world, are many.
template <class Value>
class ShapeMemory {
public:
    /// It is valid until the next call.
    const Value& recall(const Shape& key, auto make) {
        if (const auto known = values_.find(key); known != values_.end()) return known->second;
        constexpr std::size_t mostCells = 2'000'000;
        if ((cells_ += key.size()) > mostCells) *this = {};
        return values_.emplace(key, make()).first->second;
    }

private:
    std::unordered_map<Shape, Value, ShapeHash> values_;
    std::size_t cells_ = 0;
};

class CensusTaker {
public:
    CensusTaker(const Pattern& cells, const Grid& grid, const Stepper& stepper, const Progress& progress,
                std::uint64_t horizon)
        : grid_(grid),
          stepper_(stepper),
          progress_(progress),
          horizon_(horizon),
          groups_(cells, grid),
          allowance_(20'000'000 + 4 * cells.population()) {}

    Census take() && {
        sweepEnvelopes();
        credit_ = allowance_;
        for (const std::uint64_t horizon :
             std::initializer_list<std::uint64_t>{glance, 32, 32, 256, 256, censusHorizon, censusHorizon})
            if (horizon_ > glance && !restless_.empty()) guess(std::min(horizon, horizon_));
        credit_ = allowance_;
        groups_.beginPass();
        groups_.takeAll(progress_, guessingDone, 1, [&](const Group& group) { count(group); });
        std::erase_if(census_.species,
                      [](const Census::Species& species) { return species.sightings.empty(); });
        std::ranges::sort(census_.species, {}, [](const Census::Species& species) {
            return std::pair(species.sightings.size(), std::string_view(species.apgcode));
        });
        return std::move(census_);
    }

private:
    static constexpr double guessingDone = 0.4;

    /// One of a group's objects.
    struct Member {
        Point offset;
        std::uint32_t form;
        std::size_t species;
    };

    void sweepEnvelopes() {
        struct Glance {
            bool staysPut;
            Shape beyondItself;
        };
        ShapeMemory<Glance> glances;
        groups_.beginPass();
        groups_.takeAll(progress_, 0, guessingDone, [&](const Group& group) {
            if (group.cells.empty()) return;
            const Glance& seen = glances.recall(group.cells, [&] {
                const Shape cells = inOrder(group.cells);
                const Fate fate = fateOf(cells, stepper_, glance);
                Glance made{fate.recurrence && !fate.recurrence->moves()};
                std::ranges::set_difference(fate.envelope, cells, std::back_inserter(made.beyondItself));
                return made;
            });
            sweep(group, seen.beyondItself);
            if (!seen.staysPut) restless_.push_back(group.origin);
        });
    }

    void sweep(const Group& group, const Shape& places) {
        for (const Spot spot : places) groups_.sweep(group.origin + spot.point());
    }

    /// Nothing is found out if that would cost more than is left.
    Fate affordFate(const Shape& cells, std::uint64_t horizon) {
        const std::uint64_t effort = effortToFollow(cells, horizon);
        if (effort > credit_) return {};
        if (effort > 10'000) progress_.report(guessingDone);
        Fate fate = fateOf(cells, stepper_, horizon);
        credit_ -= fate.recurrence ? effortToFollow(cells, fate.recurrence->period) : effort;
        return fate;
    }

    void guess(std::uint64_t horizon) {
        groups_.beginPass(guessed_);
        Pattern::Writer writer(guessed_);
        std::erase_if(restless_, [&](Point cell) {
            const Group* group =
                effortToFollow({}, horizon) <= credit_ ? groups_.take(cell, progress_) : nullptr;
            if (group == nullptr || group->cells.empty()) return true;
            const Fate fate = affordFate(inOrder(group->cells), horizon);
            const auto add = [&](Point offset) { writer.add(groups_.heldAt(group->origin + offset), 1); };
            if (const auto& recurrence = fate.recurrence) {
                longestFound_ = std::max(longestFound_, recurrence->period);
                sweep(*group, fate.envelope);
                // A ship may be on its way round a loop.
                const std::uint64_t laps = recurrence->moves() ? horizon / recurrence->period : 0;
                credit_ -= std::min(credit_, laps * group->cells.size());
                Point ahead;
                for (std::uint64_t lap = 0; lap < laps; ++lap, ahead = ahead + recurrence->shift)
                    for (const Spot spot : group->cells) add(spot.point() + ahead);
                return laps == 0;
            }
            for (const Spot spot : fate.envelope) add(spot.point());
            // A spark that has flown clear only dies, so it must reach back for what made it.
            const Coordinate reach = !fate.vanishes ? 0 : horizon <= 32 ? 2 : 8;
            for (Coordinate y = -reach; y <= reach; y += 2)
                for (Coordinate x = -reach; x <= reach; x += 2)
                    for (const Spot spot : group->cells) add(spot.point() + Point{x, y});
            return fate.envelope.empty();
        });
    }

    Fate fateAtLast(const Shape& cells) {
        Fate fate = fateOf(cells, stepper_, glance);
        return fate.recurrence || horizon_ <= glance
                   ? fate
                   : affordFate(cells,
                                std::clamp(longestFound_, std::min<std::uint64_t>(32, horizon_), horizon_));
    }

    std::optional<Member> memberFor(const Shape& part) {
        const Shape cells = moved(part, Spot{} - part.front());
        auto known = members_.find(cells);
        if (known == members_.end()) {
            const Fate fate = fateAtLast(cells);
            if (!fate.recurrence) return std::nullopt;
            const std::string apgcode = speller_.apgcodeOf(cells, *fate.recurrence);
            const auto [species, isNew] = speciesByCode_.try_emplace(apgcode, census_.species.size());
            if (isNew) census_.species.push_back({apgcode, commonNameOf(apgcode, stepper_.rule())});
            known =
                members_
                    .emplace(cells,
                             Member{{}, static_cast<std::uint32_t>(census_.forms.size()), species->second})
                    .first;
            census_.forms.push_back({cells, *fate.recurrence, boundsOf(fate.envelope)});
        }
        return Member{part.front().point(), known->second.form, known->second.species};
    }

    std::vector<Member> membersOf(const Shape& cells) {
        const auto recurrence = fateAtLast(cells).recurrence;
        // Splitting costs more than stepping, and a large restless group is nearly all fire.
        constexpr std::size_t smallGroup = 24;
        const bool affordable = cells.size() <= smallGroup || effortToFollow(cells, glance) <= credit_;
        if (!recurrence && !affordable) return {};
        std::vector<Member> members;
        for (const Shape& part :
             recurrence ? partsOf(cells, stepper_, *recurrence) : partsOf(cells, stepper_, glance))
            if (const auto member = recurrence || part != cells ? memberFor(part) : std::nullopt)
                members.push_back(*member);
        return members;
    }

    /// It was followed on the open plane, which is true only if it meets no dead edge, and not itself.
    [[nodiscard]] bool hasRoom(const Rect& sweep) const {
        const Rect bounds = grid_.bounds();
        return grid_.glued() ? bounds.size().holds(sweep.widened({1, 1}).size())
                             : bounds.intersected(sweep) == sweep;
    }

    void count(const Group& group) {
        census_.activeCells += group.population;
        if (group.cells.empty()) return;
        for (const Member& member :
             groupMembers_.recall(group.cells, [&] { return membersOf(inOrder(group.cells)); })) {
            const Census::Sighting sighting{group.origin + member.offset, member.form};
            const Census::Form& form = census_.formOf(sighting);
            if (!hasRoom(form.sweep.moved(sighting.origin))) continue;
            census_.species[member.species].sightings.push_back(sighting);
            census_.activeCells -= form.cells.size();
        }
    }

    const Grid& grid_;
    const Stepper& stepper_;
    const Progress& progress_;
    const std::uint64_t horizon_;
    const Speller speller_{stepper_};
    Groups groups_;
    /// In cells stepped, for guessing; and again for counting.
    const std::uint64_t allowance_;
    std::uint64_t credit_ = 0;
    /// A cell of each group that has not been seen to recur in place.
    std::vector<Point> restless_;
    Pattern guessed_;
    std::uint64_t longestFound_ = 0;
    ShapeMemory<std::vector<Member>> groupMembers_;
    std::unordered_map<Shape, Member, ShapeHash> members_;
    std::map<std::string, std::size_t> speciesByCode_;
    Census census_;
};

}  // namespace

std::uint64_t Census::objectCount() const {
    std::uint64_t count = 0;
    for (const Species& each : species) count += each.sightings.size();
    return count;
}

std::uint64_t Census::longestPeriod() const {
    std::uint64_t longest = 1;
    for (const Species& each : species)
        longest = std::max(longest, formOf(each.sightings.front()).recurrence.period);
    return longest;
}

Census censusOf(const Pattern& cells, const Grid& grid, const Stepper& stepper, const Progress& progress,
                std::uint64_t horizon) {
    return CensusTaker(cells, grid, stepper, progress, horizon).take();
}

}  // namespace lifescope
