// The search has one move: to find a wire that tells some cases (the ones) from others (the zeros).
//
//   1. A wire that is there may do, or one new gate on three of them.
//   2. If not, two wires cut the cases into four quarters. A quarter that has only ones or only zeros is
//      settled by those two alone. So a gate on them and a third wire will do, if the third tells the rest
//      apart, which is the same problem with fewer cases.
//   3. If no two settle many, the second of them is made to order, to tell apart the cases in which the first
//      is 1. That settles half.
//
// That gives a first netlist. Then, again and again, a gate is torn out along with all that only it needed,
// and made afresh for just the cases in which an output depends on it. The result is kept if it is no longer.

#include "engines/circuit/synthesis.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <random>
#include <tuple>

namespace lifescope {
namespace {

using Wire = Netlist::Wire;
using Inputs = std::array<Wire, 3>;

/// A netlist, with the column of each wire.
struct Draft {
    Netlist netlist;
    std::vector<Column> columns;

    explicit Draft(const std::vector<Column>& inputs)
        : netlist{static_cast<int>(inputs.size())}, columns(inputs) {}

    Wire add(GateTable table, const Inputs& from) {
        columns.push_back(gateOn(table, std::array{columns[from[0]], columns[from[1]], columns[from[2]]}));
        return netlist.add(table, from);
    }
};

struct Goal {
    Column ones;
    Column zeros;

    [[nodiscard]] Goal within(const Column& cases) const { return {ones & cases, zeros & cases}; }
};

/// Each wire's values in 64 of the ones and 64 of the zeros, by which most candidates are turned down.
struct Samples {
    std::vector<std::uint64_t> ones;
    std::vector<std::uint64_t> zeros;
    /// Wires can do only if, for each bit, one of them differs between the two.
    std::vector<std::uint64_t> differences;
};

class Search {
public:
    Search(const Specification& wanted, const Netlist& hints, GateSet gates)
        : wanted_(wanted), hints_(hints), gates_(gates) {}

    Netlist run() {
        Netlist best = firstTry();
        while (work_ < mostWork / 4)
            if (Netlist other = firstTry(); costOf(other) < costOf(best)) best = std::move(other);
        while (work_ < mostWork && best.gates.size() > best.outputs.size())
            if (auto other = remade(best); other && costOf(*other) <= costOf(best)) best = std::move(*other);
        return best;
    }

private:
    static constexpr std::size_t mostWork = 800'000;

    [[nodiscard]] int costOf(GateTable table) const {
        return gates_ == GateSet::anyGate ? 1 : plainGatesIn(table);
    }
    [[nodiscard]] int costOf(const Netlist& netlist) const {
        int cost = 0;
        for (const Netlist::Gate& gate : netlist.gates) cost += costOf(gate.table);
        return cost;
    }

    Netlist firstTry() {
        Draft draft(wanted_.inputs);
        for (const auto& [table, from] : hints_.gates) draft.add(table, from);
        gatesLeft_ = std::numeric_limits<int>::max();
        for (const Column& output : wanted_.outputs)
            draft.netlist.outputs.push_back(*make(draft, {output & wanted_.cases, ~output & wanted_.cases}));
        return draft.netlist.swept();
    }

    std::optional<Netlist> remade(const Netlist& old) {
        const auto torn = static_cast<Wire>(old.inputs + random_() % old.gates.size());
        // With the torn gate's value flipped, the outputs show where it matters.
        Draft flipped(wanted_.inputs);
        std::vector<bool> follows(old.inputs);
        for (const auto& [table, from] : old.gates) {
            const Wire wire = flipped.add(table, from);
            if (wire == torn) flipped.columns.back().flip();
            follows.push_back(wire == torn || follows[from[0]] || follows[from[1]] || follows[from[2]]);
        }
        Column matters;
        for (std::size_t output = 0; output < old.outputs.size(); ++output)
            matters |= (flipped.columns[old.outputs[output]] ^ wanted_.outputs[output]) & wanted_.cases;

        // What only the torn gate needed is left out, or now and then left for the new one to use.
        std::vector<bool> needed(old.wireCount(), random_() % 2 == 0);
        for (const Wire output : old.outputs) needed[output] = true;
        for (Wire wire = old.wireCount() - 1; wire >= old.inputs; --wire)
            if (needed[wire] && wire != torn)
                for (const Wire from : old.gates[wire - old.inputs].inputs) needed[from] = true;

        Draft draft(wanted_.inputs);
        Netlist::Wires moved = old.inputWires();
        moved.resize(old.wireCount());
        const auto copy = [&](Wire wire) {
            const auto& [table, from] = old.gates[wire - old.inputs];
            moved[wire] = draft.add(table, {moved[from[0]], moved[from[1]], moved[from[2]]});
        };
        gatesLeft_ = 2;
        for (Wire wire = old.inputs; wire < old.wireCount(); ++wire) {
            if (!needed[wire]) ++gatesLeft_;
            if (needed[wire] && !follows[wire]) copy(wire);
        }
        const auto made = make(draft, {~flipped.columns[torn] & matters, flipped.columns[torn] & matters});
        if (!made) return std::nullopt;
        moved[torn] = *made;
        for (Wire wire = torn + 1; wire < old.wireCount(); ++wire)
            if (follows[wire]) copy(wire);
        for (const Wire output : old.outputs) draft.netlist.outputs.push_back(moved[output]);
        return draft.netlist.swept();
    }

    /// A wire that is 1 in the ones and 0 in the zeros, unless that takes too many gates.
    std::optional<Wire> make(Draft& draft, const Goal& goal) {
        const auto wire = tellApart(draft, goal);
        if (!wire) return wire;
        const Column& column = draft.columns[*wire];
        if ((goal.ones & ~column).none() && (goal.zeros & column).none()) return wire;
        const Inputs thrice{*wire, *wire, *wire};
        return draft.add(*tableFor(draft, thrice, goal), thrice);
    }

    /// The same, but it may be the other way round.
    std::optional<Wire> tellApart(Draft& draft, const Goal& goal) {
        if (goal.ones.none() || goal.zeros.none()) return 0;
        const auto count = static_cast<Wire>(draft.columns.size());
        work_ += count * (count + 40);
        const Samples samples = samplesOf(draft, goal);
        for (Wire wire = 0; wire < count; ++wire)
            if (~samples.differences[wire] == 0 && tableFor(draft, {wire, wire, wire}, goal)) return wire;
        if (--gatesLeft_ < 0) return std::nullopt;
        if (const auto gate = oneGateFor(draft, goal, samples)) return draft.add(gate->table, gate->inputs);
        if (gatesLeft_ == 0) return std::nullopt;

        auto [first, second] = settlingPair(draft, goal, samples);
        if (!second) {
            const Column& choice = draft.columns[first];
            second = tellApart(draft, goal.within(random_() % 2 == 0 ? choice : ~choice));
            if (!second) return std::nullopt;
        }
        const auto third = tellApart(draft, leftOver(draft, first, *second, goal));
        if (!third) return std::nullopt;
        const Inputs from{first, *second, *third};
        return draft.add(*tableFor(draft, from, goal), from);
    }

    Samples samplesOf(const Draft& draft, const Goal& goal) {
        const auto sample = [&](const Column& cases) {
            std::vector<std::size_t> places;
            for (std::size_t place = 0; place < cases.size(); ++place)
                if (cases[place]) places.push_back(place);
            std::vector<std::uint64_t> values(draft.columns.size());
            for (int bit = 0; bit < 64; ++bit) {
                const std::size_t place = places[random_() % places.size()];
                for (std::size_t wire = 0; wire < values.size(); ++wire)
                    values[wire] |= std::uint64_t{draft.columns[wire][place] ? 1U : 0U} << bit;
            }
            return values;
        };
        Samples samples{sample(goal.ones), sample(goal.zeros)};
        std::ranges::transform(samples.ones, samples.zeros, std::back_inserter(samples.differences),
                               std::bit_xor());
        return samples;
    }

    /// The cheapest gate on these wires that is 1 in the ones and 0 in the zeros.
    std::optional<GateTable> tableFor(const Draft& draft, const Inputs& from, const Goal& goal) {
        work_ += 20;
        unsigned ones = 0;
        unsigned free = 0;
        for (int row = 0; row < 8; ++row) {
            const auto side = [&](int input) {
                return (row >> (2 - input) & 1) != 0 ? draft.columns[from.at(input)]
                                                     : ~draft.columns[from.at(input)];
            };
            const Goal part = goal.within(side(0) & side(1) & side(2));
            if (part.ones.any() && part.zeros.any()) return std::nullopt;
            if (part.zeros.none()) (part.ones.any() ? ones : free) |= 1U << row;
        }
        GateTable best = ones;
        for (unsigned more = free; more != 0; more = (more - 1) & free)
            if (plainGatesIn(ones | more) < plainGatesIn(best)) best = ones | more;
        return best;
    }

    std::optional<Netlist::Gate> oneGateFor(const Draft& draft, const Goal& goal, const Samples& samples) {
        Netlist::Wires order(draft.columns.size());
        std::iota(order.begin(), order.end(), 0);
        for (std::size_t place = 1; place < order.size(); ++place)
            std::swap(order[place], order[random_() % (place + 1)]);
        std::vector<std::uint64_t> misses;
        for (const Wire wire : order) misses.push_back(~samples.differences[wire]);

        std::optional<Netlist::Gate> best;
        int findsLeft = gates_ == GateSet::anyGate ? 1 : 8;
        for (std::size_t a = 0; a < order.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                for (std::size_t c = 0; c < b; ++c) {
                    if ((misses[a] & misses[b] & misses[c]) != 0) continue;
                    const Inputs from{order[a], order[b], order[c]};
                    const auto table = tableFor(draft, from, goal);
                    if (!table) continue;
                    if (!best || costOf(*table) < costOf(best->table)) best = {*table, from};
                    if (--findsLeft == 0) return best;
                }
            }
        }
        return best;
    }

    /// The two wires that settle the most cases; or, if that is few, the one that splits them best.
    std::pair<Wire, std::optional<Wire>> settlingPair(const Draft& draft, const Goal& goal,
                                                      const Samples& samples) {
        const auto ones = static_cast<double>(goal.ones.count());
        const auto zeros = static_cast<double>(goal.zeros.count());
        // Some luck, so that no two tries go the same way.
        const auto luck = [&] { return 1 + 0.3 * static_cast<double>(random_() % 256) / 256; };
        double most = 0;
        Wire first = 0;
        Wire second = 0;
        double fewestPairs = std::numeric_limits<double>::max();
        Wire splitter = 0;
        for (Wire a = 0; a < std::ssize(draft.columns); ++a) {
            const Goal high = goal.within(draft.columns[a]);
            const auto highOnes = static_cast<double>(high.ones.count());
            const auto highZeros = static_cast<double>(high.zeros.count());
            const double pairs = highOnes * highZeros + (ones - highOnes) * (zeros - highZeros);
            const double score = pairs * luck();
            if (pairs < ones * zeros && score < fewestPairs)
                std::tie(fewestPairs, splitter) = std::pair{score, a};
            for (Wire b = 0; b < a; ++b) {
                std::uint64_t settledOnes = 0;
                std::uint64_t settledZeros = 0;
                for (const std::uint64_t flipA : {0ULL, ~0ULL}) {
                    for (const std::uint64_t flipB : {0ULL, ~0ULL}) {
                        const std::uint64_t inOnes = (samples.ones[a] ^ flipA) & (samples.ones[b] ^ flipB);
                        const std::uint64_t inZeros = (samples.zeros[a] ^ flipA) & (samples.zeros[b] ^ flipB);
                        settledOnes |= inZeros == 0 ? inOnes : 0;
                        settledZeros |= inOnes == 0 ? inZeros : 0;
                    }
                }
                if ((settledOnes | settledZeros) == 0) continue;
                const double settled = luck() * (std::popcount(settledOnes) + std::popcount(settledZeros));
                if (settled > most) std::tie(most, first, second) = std::tuple{settled, a, b};
            }
        }
        const Goal rest = leftOver(draft, first, second, goal);
        const auto left = static_cast<double>(rest.ones.count() + rest.zeros.count());
        // A quarter of the samples.
        constexpr double enough = 32;
        if (left < ones + zeros && most > enough) return {first, second};
        return {splitter, std::nullopt};
    }

    /// What a third wire must tell apart. In each quarter, the gate can turn it either way round.
    Goal leftOver(const Draft& draft, Wire first, Wire second, const Goal& goal) {
        Goal rest;
        for (const Column& a : {draft.columns[first], ~draft.columns[first]}) {
            for (const Column& b : {draft.columns[second], ~draft.columns[second]}) {
                Goal quarter = goal.within(a & b);
                if (quarter.ones.none() || quarter.zeros.none()) continue;
                if (random_() % 3 == 0) std::swap(quarter.ones, quarter.zeros);
                rest = {rest.ones | quarter.ones, rest.zeros | quarter.zeros};
            }
        }
        return rest;
    }

    const Specification& wanted_;
    const Netlist& hints_;
    GateSet gates_;
    std::minstd_rand random_;
    /// Counted, and not timed, so that the result is the same on every machine.
    std::size_t work_ = 0;
    int gatesLeft_ = 0;
};

}  // namespace

Netlist synthesised(const Specification& wanted, const Netlist& hints, GateSet gates) {
    return Search(wanted, hints, gates).run();
}

}  // namespace lifescope
