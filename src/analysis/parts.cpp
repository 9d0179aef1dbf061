// Cells that have a live descendant in common are one *island*, and no part can cut an island. That leaves
// only the places that stay dead with several islands around them. Taking some of those away might let a cell
// be born there, so a set of islands can stand alone just if that happens at no such *crossing*. One run of
// the shape finds all the islands and crossings, and then any split can be tried without stepping again.

#include "analysis/parts.hpp"

#include <map>
#include <numeric>
#include <set>

namespace lifescope {
namespace {

/// The index of one of the shape's first cells, which stands for its descendants too.
using Ancestor = std::uint32_t;

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    Ancestor find(Ancestor member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    /// Returns whether they were apart.
    bool join(Ancestor first, Ancestor second) {
        first = find(first);
        second = find(second);
        parents_[first] = second;
        return first != second;
    }

private:
    std::vector<Ancestor> parents_;
};

/// A square, and whence each of its live cells came, in reading order.
struct Crossing {
    Square square = 0;
    std::uint64_t age = 0;
    std::array<Ancestor, 9> slots{};

    [[nodiscard]] std::span<const Ancestor> ancestors() const {
        return std::span(slots).first(std::popcount(square));
    }
    /// With only the cells whose ancestors are `kept`.
    [[nodiscard]] bool livesWith(const Stepper& stepper, auto kept) const {
        Square part = 0;
        Square rest = square;
        for (const Ancestor ancestor : ancestors()) {
            if (kept(ancestor)) part |= std::bit_floor(rest);
            rest ^= std::bit_floor(rest);
        }
        return stepper.lives(part, age);
    }
};

class Splitter {
public:
    Splitter(const Shape& shape, const Stepper& stepper, std::uint64_t generations)
        : shape_(shape), stepper_(stepper), islands_(shape.size()), ancestors_(shape.size()) {
        std::iota(ancestors_.begin(), ancestors_.end(), 0);
        Shape now = shape;
        for (std::uint64_t age = 0; age < generations; ++age) now = follow(now, age);
    }

    /// Each cell has become the same cell again.
    void closeCycle() {
        for (Ancestor cell = 0; cell < ancestors_.size(); ++cell) islands_.join(cell, ancestors_[cell]);
    }

    /// With no cycle to say whose a dying spark is, it goes with whatever it is beside.
    void adoptSparks() {
        std::vector<bool> lasts(shape_.size());
        for (const Ancestor ancestor : ancestors_) lasts[islands_.find(ancestor)] = true;
        std::vector<bool> spark(shape_.size());
        for (Ancestor cell = 0; cell < spark.size(); ++cell) spark[cell] = !lasts[islands_.find(cell)];
        for (const Crossing& crossing : crossings_)
            if (std::ranges::any_of(crossing.ancestors(), [&](Ancestor cell) { return spark[cell]; }))
                joinAll(islands_, crossing);
    }

    std::vector<Shape> parts() {
        // Joining all that meet at a crossing where one of them needs company is safe, but may join too many.
        DisjointSets clumps = islands_;
        for (bool joined = true; std::exchange(joined, false);)
            for (const Crossing& crossing : crossings_)
                if (isNeededBySome(crossing, clumps)) joined |= joinAll(clumps, crossing);

        std::map<Ancestor, Clump> members;
        for (Ancestor cell = 0; cell < shape_.size(); ++cell)
            if (islands_.find(cell) == cell) members[clumps.find(cell)].islands.push_back(cell);
        for (const Crossing& crossing : crossings_)
            for (const Ancestor cell : crossing.ancestors())
                members[clumps.find(cell)].crossings.insert(&crossing);
        DisjointSets finest = islands_;
        for (const auto& [root, clump] : members) divide(clump, finest);

        std::map<Ancestor, Shape> cells;
        for (Ancestor cell = 0; cell < shape_.size(); ++cell)
            cells[finest.find(cell)].push_back(shape_[cell]);
        std::vector<Shape> result;
        result.reserve(cells.size());
        for (auto& [root, part] : cells) result.push_back(std::move(part));
        return result;
    }

private:
    struct Clump {
        std::vector<Ancestor> islands;
        std::set<const Crossing*> crossings;
    };

    static bool joinAll(DisjointSets& sets, const Crossing& crossing) {
        bool joined = false;
        for (const Ancestor cell : crossing.ancestors()) joined |= sets.join(cell, crossing.slots[0]);
        return joined;
    }

    Shape follow(const Shape& now, std::uint64_t age) {
        Shape next;
        std::vector<Ancestor> nextAncestors;
        forEachSquare(now, [&](Spot centre, Square square, const RowEnds& ends) {
            const bool lives = stepper_.lives(square, age);
            if (!lives && std::has_single_bit(square)) return;
            Crossing crossing{square, age};
            auto* slot = crossing.slots.begin();
            for (int line = 0; line < 3; ++line)
                for (int back = std::popcount(square >> (6 - 3 * line) & 7); back > 0; --back)
                    *slot++ = islands_.find(ancestors_[ends[line] - back]);
            if (lives) {
                joinAll(islands_, crossing);
                next.push_back(centre);
                nextAncestors.push_back(crossing.slots[0]);
            } else if (std::ranges::count(crossing.ancestors(), crossing.slots[0]) != std::popcount(square)) {
                crossings_.push_back(crossing);
            }
        });
        ancestors_ = std::move(nextAncestors);
        return next;
    }

    bool isNeededBySome(const Crossing& crossing, DisjointSets& sets) const {
        return std::ranges::any_of(crossing.ancestors(), [&](Ancestor one) {
            return crossing.livesWith(stepper_,
                                      [&](Ancestor other) { return sets.find(other) == sets.find(one); });
        });
    }

    /// Tries every way to share out its islands, each set of them as the bits of a number.
    void divide(const Clump& clump, DisjointSets& finest) {
        constexpr std::size_t mostIslands = 10;
        const std::vector<Ancestor>& islands = clump.islands;
        if (islands.size() <= 2 || islands.size() > mostIslands) {
            for (const Ancestor island : islands) finest.join(island, islands.front());
            return;
        }
        const unsigned all = (1U << islands.size()) - 1;
        const auto standsAlone = [&](unsigned set) {
            const auto kept = [&](Ancestor cell) {
                return (set >> (std::ranges::find(islands, islands_.find(cell)) - islands.begin()) & 1) != 0;
            };
            return std::ranges::none_of(clump.crossings, [&](const Crossing* crossing) {
                return crossing->livesWith(stepper_, kept);
            });
        };
        // For each set, the most parts that it makes (0 if there is no way), and one of them.
        std::vector<int> most(all + 1);
        std::vector<unsigned> firstPart(all + 1);
        for (unsigned set = 1; set <= all; ++set) {
            most[set] = standsAlone(set) ? 1 : 0;
            firstPart[set] = set;
            for (unsigned part = (set - 1) & set; part != 0; part = (part - 1) & set) {
                if (most[part] != 1 || most[set ^ part] == 0 || most[set ^ part] < most[set]) continue;
                most[set] = most[set ^ part] + 1;
                firstPart[set] = part;
            }
        }
        for (unsigned set = all; set != 0; set ^= firstPart[set])
            for (unsigned part = firstPart[set]; part != 0; part &= part - 1)
                finest.join(islands[std::countr_zero(part)], islands[std::countr_zero(firstPart[set])]);
    }

    const Shape& shape_;
    const Stepper& stepper_;
    DisjointSets islands_;
    /// Of each cell of the latest generation.
    std::vector<Ancestor> ancestors_;
    std::vector<Crossing> crossings_;
};

}  // namespace

std::vector<Shape> partsOf(const Shape& shape, const Stepper& stepper, const Recurrence& recurrence) {
    Splitter splitter(shape, stepper, recurrence.period);
    splitter.closeCycle();
    return splitter.parts();
}

std::vector<Shape> partsOf(const Shape& shape, const Stepper& stepper, std::uint64_t generations) {
    Splitter splitter(shape, stepper, generations);
    splitter.adoptSparks();
    return splitter.parts();
}

}  // namespace lifescope
