#include "engines/circuit/circuit.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "engines/circuit/conway.hpp"
#include "engines/circuit/proof.hpp"
#include "engines/circuit/synthesis.hpp"

namespace lifescope {
namespace {

using Wire = Netlist::Wire;
using Wires = Netlist::Wires;
/// Bit i is the value of wire i.
using Bits = unsigned;

constexpr GateTable orBoth = inputTables[0] | (inputTables[1] & inputTables[2]);

/// What a cell shows its neighbours. A rule uses the first one, the first two, or all.
enum Mark {
    alive,
    boundary,
    /// Four for the states that make Super's dead ones move on.
    causes,
    /// Eight that decide what is born under Super. Each parent that can be taken after has two of the first
    /// five, so that more than two tell of a mixture. The rest are for parents that bar taking after 9 or 11,
    /// after a higher one, and being born as 13.
    parents = causes + 4,
    markCount = parents + 8,
};

Bits marksOf(const Rule& rule, State state) {
    const auto isAmong = [&](std::initializer_list<int> states) {
        return std::ranges::count(states, state) != 0 ? 1U : 0U;
    };
    const Bits live = rule.isLive(state) ? 1 : 0;
    constexpr std::array<Bits, 9> pairs{3, 5, 6, 9, 10, 12, 17, 18, 20};
    const Bits asCause =
        (live | isAmong({14})) | isAmong({18}) << 1 | isAmong({20}) << 2 | isAmong({22}) << 3;
    const Bits asParent =
        (rule.family == Family::super && live != 0 && state >= 9 ? pairs.at((state - 9) / 2) : 0) |
        isAmong({1, 3, 5}) << 5 | isAmong({1, 5, 7}) << 6 | isAmong({1, 3, 5, 9, 11}) << 7;
    return live << alive | isAmong({Rule::boundary}) << boundary | asCause << causes | asParent << parents;
}

/// For each way that some marks can be seen around a cell, neighbours that would show just those.
std::map<Bits, StateSet> examplesOf(const Rule& rule, int firstMark, int endMark) {
    std::map<Bits, StateSet> examples{{0, 0}};
    for (int state = 0; state < rule.states; ++state) {
        const Bits shown = marksOf(rule, state) % (1U << endMark) >> firstMark;
        for (const auto& [marks, states] : std::map(examples))
            examples.emplace(marks | shown, states | 1U << state);
    }
    return examples;
}

class Compiler {
public:
    Compiler(const Rule& rule, GateSet gates)
        : rule_(rule),
          gates_(gates),
          conway_(conwayNetlists(gates)),
          marks_(rule.family == Family::super ? markCount
                 : rule.hasMarks()            ? 2
                                              : 1) {}

    Circuit circuit() {
        Netlist cell{rule_.digits()};
        const auto shown = [&](Bits state) {
            return isState(state) ? std::optional{marksOf(rule_, state)} : std::nullopt;
        };
        // With two states there is nothing to search for, and Life starts milliseconds sooner.
        cell.outputs = rule_.states == 2 ? cell.inputWires() : define(cell, cell.inputWires(), marks_, shown);

        Netlist row{3 * marks_};
        row.outputs = joined({row.inputWires(), row.add(conway_.sum, {0, marks_, 2 * marks_})});
        for (int mark = 0; mark < marks_; ++mark)
            row.outputs.push_back(anyOf(row, {mark, marks_ + mark, 2 * marks_ + mark}));

        square_.inputs = 3 * signals() + rule_.digits();
        const Wires all = square_.inputWires();
        const Wires digits(all.end() - rule_.digits(), all.end());
        square_.outputs = rule_.states == 2 ? Wires{verdict()} : nextDigits(digits, verdict());

        const auto finished = [&](const Netlist& stage) {
            return gates_ == GateSet::anyGate ? stage.swept() : stage.lowered();
        };
        return {finished(cell), finished(row), finished(square_),
                rule_.isBlindTo(Mirror::leftRight) && rule_.isBlindTo(Mirror::upDown)};
    }

private:
    // A row's signals are each cell's marks, the ones and twos of its live cells, and each mark in any of
    // them.
    [[nodiscard]] int signals() const { return 4 * marks_ + 2; }
    [[nodiscard]] Wire markAt(int right, int down, int mark) const {
        return (down + 1) * signals() + (right + 1) * marks_ + mark;
    }
    [[nodiscard]] Wire onesOf(int down) const { return markAt(2, down, 0); }
    [[nodiscard]] Wire anyInRow(int down, int mark) const { return onesOf(down) + 2 + mark; }
    [[nodiscard]] bool isState(Bits digits) const { return static_cast<int>(digits) < rule_.states; }
    [[nodiscard]] bool counts(int right, int down) const {
        return ((rule_.neighbours() | centreCell) & cellOfSquare(right, down)) != 0;
    }
    [[nodiscard]] bool countsWholeRow(int down) const { return counts(-1, down) && counts(1, down); }

    /// Adds gates for a function of up to nine wires. Where it gives nothing, any outputs will do.
    Wires define(Netlist& netlist, const Wires& from, int outputs,
                 const std::function<std::optional<Bits>(Bits)>& function) const {
        Specification wanted{std::vector<Column>(from.size()), std::vector<Column>(outputs)};
        for (Bits given = 0; given < 1U << from.size(); ++given) {
            const std::optional<Bits> result = function(given);
            wanted.cases[given] = result.has_value();
            for (std::size_t bit = 0; bit < from.size(); ++bit)
                wanted.inputs[bit][given] = (given >> bit & 1) != 0;
            for (int bit = 0; bit < outputs; ++bit)
                wanted.outputs[bit][given] = (result.value_or(0) >> bit & 1) != 0;
        }
        return netlist.add(synthesised(wanted, {}, gates_), from);
    }

    static Wire anyOf(Netlist& netlist, Wires wires) {
        constexpr GateTable any = inputTables[0] | inputTables[1] | inputTables[2];
        while (wires.size() > 1) {
            const std::size_t taken = std::min<std::size_t>(wires.size(), 3);
            wires.push_back(netlist.add(any, {wires[0], wires[1], wires[taken - 1]}));
            wires.erase(wires.begin(), wires.begin() + static_cast<int>(taken));
        }
        return wires[0];
    }

    /// Whether a neighbour has the mark. The centre's own is let in, since no state reacts to its own kind.
    Wire beside(int mark) {
        Wires wires;
        for (int down = -1; down <= 1; ++down) {
            if (countsWholeRow(down)) wires.push_back(anyInRow(down, mark));
            for (int right = -1; right <= 1 && !countsWholeRow(down); ++right)
                if (counts(right, down)) wires.push_back(markAt(right, down, mark));
        }
        return anyOf(square_, wires);
    }

    /// Whether the table has the centre born or surviving.
    Wire verdict() {
        const Wire centre = markAt(0, 0, alive);
        Wires sums;
        for (int down = -1; down <= 1; ++down) sums = joined({sums, {onesOf(down), onesOf(down) + 1}});
        if (rule_.table == Rule{}.table) return square_.add(conway_.verdict, joined({sums, {centre}}))[0];

        Netlist found = search(Sums::ofRows);
        // A long circuit gains little from the rows' sums. The chips that lack the better gates are also
        // short of registers, and have better uses for those that the sums take.
        constexpr std::size_t longCircuit = 50;
        if (gates_ != GateSet::anyGate && found.lowered().gates.size() > longCircuit)
            found = search(Sums::none);
        return square_.add(found, square_.inputWires())[0];
    }

    enum class Sums { ofRows, none };

    /// It is given only the cells that count. If their number is all that does, it is not given those that a
    /// row's sum stands for, which would then have to be kept for three rows.
    [[nodiscard]] Netlist search(Sums sums) const {
        Wires from;
        Specification wanted{.outputs = {rule_.table}, .cases = ~Column{}};
        const auto offer = [&](Wire wire, Square cells, int digit) {
            Column& column = wanted.inputs.emplace_back();
            for (Square square = 0; square < squareCount; ++square)
                column[square] = (std::popcount(square & cells) >> digit & 1) != 0;
            from.push_back(wire);
            return static_cast<Wire>(from.size() - 1);
        };
        const auto isSummed = [&](int down) { return sums == Sums::ofRows && countsWholeRow(down); };
        std::array<Wires, 2> addends;
        for (int down = -1; down <= 1; ++down)
            for (int digit = 0; isSummed(down) && digit < 2; ++digit)
                addends.at(digit).push_back(offer(onesOf(down) + digit, 7 * cellOfSquare(1, down), digit));
        // Edges before corners, since that is how Hensel's letters part them.
        const bool totalistic = rule_.isTotalistic();
        for (const auto& [right, down] :
             {std::pair{0, -1}, {0, 1}, {-1, 0}, {-1, -1}, {1, 1}, {1, -1}, {1, 0}, {-1, 1}, {0, 0}}) {
            const bool centre = right == 0 && down == 0;
            if (!counts(right, down) || (isSummed(down) && totalistic && !centre)) continue;
            const Wire offered = offer(markAt(right, down, alive), cellOfSquare(right, down), 0);
            if (!isSummed(down) && !centre) addends[0].push_back(offered);
        }

        // Adding them up would take the search long to hit upon.
        Netlist hints{static_cast<int>(from.size())};
        for (int digit = 0; digit < 2; ++digit) {
            for (Wires& wires = addends.at(digit); wires.size() >= 3;
                 wires.erase(wires.begin(), wires.begin() + 3)) {
                const Wires sum = hints.add(conway_.sum, {wires[0], wires[1], wires[2]});
                wires.push_back(sum[0]);
                if (digit == 0) addends[1].push_back(sum[1]);
            }
        }
        Netlist result{square_.inputs};
        result.outputs = result.add(synthesised(wanted, hints, gates_), from);
        return result;
    }

    /// Rule::next() has too many inputs to be one table. So it is asked about each part of them, with a few
    /// states standing for all that would have the same effect.
    Wires nextDigits(const Wires& own, Wire lives) {
        const int digits = rule_.digits();
        const bool super = rule_.family == Family::super;
        Wires from = joined({own, {lives}});
        if (rule_.hasMarks()) from.push_back(beside(boundary));
        if (super) from.push_back(isSetOff(own));
        constexpr StateSet everyCause = 1U << 14 | 1U << 18 | 1U << 20 | 1U << 22;
        // With no parents named, a birth that would take after them gives 1. One more output says so.
        Wires next = define(square_, from, digits + (super ? 1 : 0), [&](Bits given) -> std::optional<Bits> {
            const Bits state = given % (1U << digits);
            const Bits flags = given >> digits;
            if (!isState(state)) return std::nullopt;
            const StateSet around = (flags >> 1 & 1) << Rule::boundary | ((flags & 4) != 0 ? everyCause : 0);
            const Bits result = rule_.next(state, (flags & 1) != 0, around);
            return result | (result == 1 && state != 1 ? 1U : 0U) << digits;
        });
        if (!super) return next;

        const Wires heir = heirsDigits();
        for (int digit = 1; digit < digits; ++digit)
            next[digit] = square_.add(orBoth, {next[digit], next.back(), heir[digit - 1]});
        next.pop_back();
        return next;
    }

    Wires beside(int firstMark, int endMark) {
        Wires wires;
        for (int mark = firstMark; mark < endMark; ++mark) wires.push_back(beside(mark));
        return wires;
    }

    /// Whether a neighbour makes a dead cell of Super move on.
    Wire isSetOff(const Wires& own) {
        const auto examples = examplesOf(rule_, causes, parents);
        return define(square_, joined({own, beside(causes, parents)}), 1,
                      [&](Bits given) -> std::optional<Bits> {
                          const Bits state = given % 32;
                          if (!isState(state) || state < 16 || rule_.isLive(state)) return std::nullopt;
                          return rule_.next(state, false, examples.at(given / 32)) != state ? 1 : 0;
                      })[0];
    }

    /// The digits of what is born under Super, after the first.
    Wires heirsDigits() {
        const auto examples = examplesOf(rule_, parents, markCount);
        return define(square_, beside(parents, markCount), 4, [&](Bits given) -> std::optional<Bits> {
            if (!examples.contains(given)) return std::nullopt;
            return rule_.next(0, true, examples.at(given)) / 2;
        });
    }

    const Rule& rule_;
    GateSet gates_;
    ConwayNetlists conway_;
    int marks_;
    Netlist square_;
};

}  // namespace

std::shared_ptr<const Circuit> compiled(const Rule& rule, GateSet gates) {
    struct Known {
        Rule rule;
        GateSet gates;
        std::shared_ptr<const Circuit> circuit;
    };
    constexpr std::size_t remembered = 16;
    static std::mutex mutex;
    static std::deque<Known> latest;

    const std::lock_guard lock(mutex);
    for (const Known& known : latest)
        if (known.rule == rule && known.gates == gates) return known.circuit;
    auto circuit = std::make_shared<const Circuit>(Compiler(rule, gates).circuit());
    prove(*circuit, rule);
    if (latest.size() == remembered) latest.pop_back();
    latest.push_front({rule, gates, circuit});
    return circuit;
}

}  // namespace lifescope
