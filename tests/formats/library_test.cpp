// Each pattern's first comment says what it does. These tests hold it to that.

#include "formats/library.hpp"

#include "analysis/identity.hpp"
#include "analysis/specimen.hpp"
#include "core/embedded.hpp"
#include "core/text.hpp"
#include "formats/setup.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("library");

Pattern after(const Pattern& cells, const Rule& rule, Generations count) {
    const auto engine = factory().make(EngineKind::sparse, {}, rule);
    engine->paint(cells, Ink::live);
    engine->step(count);
    return engine->readAll();
}

/// Its population's second difference is steady, and not 0.
void checkQuadraticGrowth(const Pattern& cells) {
    constexpr std::uint64_t stride = 960;
    std::vector<double> populations;
    for (Pattern now = after(cells, {}, {stride}); populations.size() < 4; now = after(now, {}, {stride}))
        populations.push_back(static_cast<double>(now.population()));
    const double bend = populations[2] - 2 * populations[1] + populations[0];
    CHECK(bend > 1000);
    CHECK(populations[3] - 2 * populations[2] + populations[1] == doctest::Approx(bend).epsilon(0.02));
}

void checkReplicates(const Pattern& cells, const Rule& rule, Generations period) {
    Pattern rest = after(cells, rule, period);
    int copies = 0;
    for (; !rest.empty(); ++copies) {
        const Pattern copy =
            translated(cells, shapeOf(rest).front().point() - shapeOf(cells).front().point());
        REQUIRE(without(copy, rest).empty());
        rest = without(rest, copy);
    }
    CHECK(copies >= 2);
}

/// What is left of a glider that flies south-east through the cell (0, 0), for each phase in which that
/// leaves the object whole.
std::vector<Pattern> outcomesOfGliderAt(Pattern object, std::uint64_t period) {
    constexpr Generations flight{720};
    const Pattern shot = translated(glider(), {-60, -60});
    std::vector<Pattern> outcomes;
    for (std::uint64_t phase = 0; phase < period; ++phase, object = after(object, {}, {1})) {
        Pattern cells = object;
        cells.add(shot);
        cells = after(cells, {}, flight);
        if (without(object, cells).empty() && without(cells, object) != after(shot, {}, flight))
            outcomes.push_back(without(cells, object));
    }
    return outcomes;
}

TEST_CASE("every built-in pattern is in a group, with a name, a discoverer and a caption") {
    CHECK(patternLibrary().size() + 1 == embedded::patterns().size());
    for (const LibraryEntry& entry : patternLibrary()) {
        CHECK_FALSE(entry.file.notes.name.empty());
        CHECK_FALSE(entry.file.notes.author.empty());
        CHECK(entry.file.notes.comments.size() == 2);
    }
    CHECK_SAYS(refusalOf([] { builtInPattern("gun"); }), "gosper-gun");
    CHECK(builtInPattern("xs4_33").cells == builtInPattern("block").cells);
}

TEST_CASE("every built-in pattern does what it says") {
    for (const LibraryEntry& entry : patternLibrary()) {
        INFO(entry.key);
        const Rule& rule = entry.file.rule;
        const Pattern cells = *entry.file.cells.expanded();
        std::string_view claim = entry.file.notes.comments.front();
        if (claim == "Quadratic growth") {
            checkQuadraticGrowth(cells);
        } else if (consume(claim, "Replicator, period ")) {
            checkReplicates(cells, rule, {parseNumber<std::uint64_t>(claim).value()});
        } else if (rule.family == Family::generations) {
            CHECK(claim == "Spaceship, c orthogonal, period 1");
            CHECK(after(cells, rule, {1}) == translated(cells, {1, 0}));
        } else {
            const Specimen specimen(worldFrom(entry.file));
            CHECK(folded(identify(*specimen.cells, specimen.stepper, Progress()).behaviour()) ==
                  folded(claim));
        }
    }
}

TEST_CASE("eaters eat gliders, and reflectors turn them") {
    int count = 0;
    for (const LibraryEntry& entry : patternLibrary()) {
        if (entry.group != "Eaters" && entry.group != "Reflectors") continue;
        INFO(entry.key);
        ++count;
        const Pattern cells = *entry.file.cells.expanded();
        const Stepper stepper({}, Rule::Parity::even);
        const auto outcomes =
            outcomesOfGliderAt(cells, identify(cells, stepper, Progress()).recurrence.value().period);
        CHECK(std::ranges::any_of(outcomes, [&](const Pattern& rest) {
            return entry.group == "Eaters" ? rest.empty()
                                           : identify(rest, stepper, Progress()).name == "glider";
        }));
    }
    CHECK(count >= 8);
}

}  // namespace
}  // namespace lifescope::testing
