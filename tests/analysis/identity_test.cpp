#include "analysis/identity.hpp"

#include "analysis/forecast.hpp"
#include "core/embedded.hpp"
#include "core/text.hpp"
#include "formats/library.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("analysis");

using Kind = Identity::Kind;

Identity identityOf(const Pattern& cells, const Rule& rule = {}, Rule::Parity parity = Rule::Parity::even) {
    return identify(cells, {rule, parity}, Progress());
}

Pattern classic(std::string_view name) {
    return *builtInPattern(name).cells.expanded();
}

Pattern both(Pattern first, Pattern second) {
    first.add(std::move(second));
    return first;
}

TEST_CASE("the stepper agrees with the reference, under any rule and from either parity") {
    Dice dice(17);
    for (int round = 0; round < 60; ++round) {
        const Rule rule = dice.anyRule();
        if (rule.fillsTheVoid() && rule.states > 2) continue;
        INFO(rule.text());
        const Generation from{round};
        const Pattern cells = dice.cellsIn({-9, -70, 66, -58}, rule);
        const Stepper stepper(rule, from.parity());
        REQUIRE(stepped(stepped(cells, stepper), stepper.at(1)) ==
                referenceAfter(cells, {}, rule, {2}, from));
    }
}

TEST_CASE("a glider has its speed, heat, box, code and name") {
    const Identity identity =
        identityOf(translated(transformed(glider(), Symmetry::flipLeftRight), {1LL << 50, -7}));
    CHECK(identity.recurrence == Recurrence{4, {-1, 1}});
    CHECK(identity.text() ==
          "glider: spaceship, c/4 diagonal, period 4, moves (-1, 1)\n5 cells, box 3x3, heat 4, xq4_153");
    CHECK(identityOf(classic("pulsar")).heat == doctest::Approx(42.667).epsilon(0.001));
    CHECK(identityOf(classic("pentadecathlon")).box == Size{16, 9});
}

TEST_CASE("every named object has its own code, however it is turned and aged") {
    Dice dice(3);
    int count = 0;
    for (std::string_view rest = embedded::objects().front().content; !rest.empty(); ++count) {
        std::string_view name = takeUntil(rest, "\n");
        const std::string code(takeUntil(name, "\t"));
        Pattern cells = cellsOf(code);
        for (Coordinate turns = dice.between(0, 6); turns > 0; --turns)
            cells = transformed(stepped(cells, {{}, Rule::Parity::even}),
                                dice.oneIn(2) ? Symmetry::turnClockwise : Symmetry::flipUpDown);
        const Identity identity = identityOf(cells);
        CHECK(identity.apgcode == code);
        CHECK(identity.name == name);
    }
    CHECK(count > 200);
}

TEST_CASE("a code spells long gaps, and keeps to the symmetries that the rule has") {
    const Pattern block = classic("block");
    const Pattern apart = both(block, translated(block, {85, 0}));
    CHECK(identityOf(apart).apgcode == "xs8_33yzyzy133");
    CHECK(cellsOf("xs8_33yzyzy133") == apart);
    CHECK(identityOf(both(block, translated(block, {5000, 0}))).apgcode == "ov_s8");

    const Rule hexagonal = ruleOf("B2/S34H");
    Pattern cells = cellsOf("xp12_387");
    for (int turn = 0; turn < 6; ++turn) {
        cells = transformed(cells, Symmetry::turnClockwise, hexagonal.shape);
        CHECK(identityOf(cells, hexagonal).apgcode == "xp12_387");
    }

    // Each cell takes the state of the one to its left.
    Rule drift;
    for (Square square = 0; square < squareCount; ++square)
        drift.table[square] = (square & cellOfSquare(-1, 0)) != 0;
    CHECK(identityOf({{0, 0}, {1, 0}}, drift).apgcode == "xq1_11");
    CHECK(identityOf({{0, 0}, {0, 1}}, drift).apgcode == "xq1_3");
    CHECK(identityOf({{0, 0}}, drift).speed == "c orthogonal");
}

TEST_CASE("under a rule that flashes, both parities give one identity") {
    const PatternFile file = builtInPattern("flashing-knightship");
    const Identity even = identityOf(*file.cells.expanded(), file.rule);
    const Identity odd =
        identityOf(referenceAfter(*file.cells.expanded(), {}, file.rule, {1}), file.rule, Rule::Parity::odd);
    CHECK(even.kind == Kind::spaceship);
    CHECK(odd.recurrence == even.recurrence);
    CHECK(odd.apgcode == even.apgcode);
}

TEST_CASE("growth is given for a period, and what only looks like it is not taken for it") {
    CHECK(identityOf(classic("gosper-gun")).growth == 5);
    CHECK(identityOf(classic("b-52-bomber")).growth == 10);
    CHECK(identityOf(classic("switch-engine")).growth == 32);

    const Identity stopped =
        identityOf(both(classic("gosper-gun"), translated(classic("eater"), {324, 310})));
    CHECK(stopped.kind == Kind::transient);
    CHECK(stopped.ash.longestPeriod() == 30);

    CHECK(identityOf(both(glider(), translated(classic("block"), {-20, 0}))).kind == Kind::constellation);
    CHECK(identityOf(both(glider(), translated(classic("block"), {400, 400}))).kind == Kind::transient);
    CHECK(identityOf(both(classic("pentadecathlon"), translated(classic("twin-bees-shuttle"), {0, 30})))
              .recurrence == Recurrence{690, {}});
    CHECK(identityOf({}).kind == Kind::empty);
}

TEST_CASE("what cannot be identified says so, and the search can be cancelled") {
    CHECK_SAYS(identityOf(Soup{1}.fill({0, 0, 4096, 4096})).text(), "unknown: it has too many cells");
    std::stop_source stop;
    const Progress progress(stop.get_token(), [&](const Activity& activity) {
        if (activity.fraction > 0.001) stop.request_stop();
    });
    CHECK(refusalOf([&] {
              std::ignore = identify(classic("spacefiller"), {{}, Rule::Parity::even}, progress);
          }) == "cancelled");
}

TEST_CASE("the object near a place is whole, and no more than that") {
    const Stepper stepper({}, Rule::Parity::even);
    const Pattern shuttle = translated(classic("queen-bee-shuttle"), {0, -40});
    const Pattern cells = both(both(classic("gosper-gun"), shuttle), translated(cellsOf("xs8_rr"), {-30, 0}));
    CHECK(objectNear({16, 4}, cells, stepper, Progress()) == classic("gosper-gun"));
    CHECK(objectNear({-3, -38}, cells, stepper, Progress()) == shuttle);
    CHECK(objectNear({-33, -2}, cells, stepper, Progress()) == translated(classic("block"), {-30, 0}));
}

}  // namespace
}  // namespace lifescope::testing
