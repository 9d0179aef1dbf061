#include <set>

#include "core/arrangement.hpp"
#include "formats/presets.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("formats");

TEST_CASE("each way of writing a rule gives its canonical form") {
    for (const auto& [typed, canonical] : std::initializer_list<std::pair<const char*, const char*>>{
             {"b3 / s23", "B3/S23"},
             {"S23_B3", "B3/S23"},
             {"23/3/2", "B3/S23"},
             {"B2nic/S2ceikn", "B2cin/S2-a"},
             {"B4-eijrtw/S", "B4acknqyz/S"},
             {"B2a2-a/S", "B2/S"},
             {"2-i34q/3", "B3/S2-i34q"},
             {"b2/s34h", "B2/S34H"},
             {"B13/S012v", "B13/S012V"},
             {"B2/S345/4", "345/2/4"},
             {"B2/S345/C4", "345/2/4"},
             {"g4b2s345", "345/2/4"},
             {"B2/S345/G4", "345/2/4"},
             {"B2c/S/C3", "/2c/3"},
             {"34/2/256H", "34/2/256H"},
             {"B3/S23History", "LifeHistory"},
             {"highlife super", "B36/S23Super"},
             {"B2/S34HHistory", "B2/S34HHistory"},
             {"brian’s brain", "/2/3"},
             {"Day and Night", "B3678/S34678"},
             {"STAR-WARS", "345/2/4"},
             {"Conway's Game of Life", "B3/S23"},
             {"MAPCNXVjw==", "MAPCNXVjw"},
             {"MAPCNXVjw/5", "MAPCNXVjw/5"},
             {"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
              "B3/S23"}})
        CHECK(ruleOf(typed).text() == canonical);
}

TEST_CASE("any rule and any grid are read back as they were written") {
    Dice dice(1);
    for (int round = 0; round < 300; ++round) {
        const Rule rule = dice.anyRule();
        INFO(rule.text());
        CHECK(ruleOf(rule.text()) == rule);
    }
    for (const char* grid :
         {"T8,6", "P8,6", "T8+3,6", "T8,6-1", "K8*,6", "K8,6*", "C8,6", "S8", "T0,6", "P8,0"})
        CHECK(gridText(parseGrid(grid)) == grid);
    CHECK(parseGrid("T0,0") == Grid{});
}

TEST_CASE("the letters part the squares into the 51 arrangements that there are") {
    std::set<std::pair<int, char>> arrangements;
    for (Square square = 0; square < squareCount; ++square) {
        const Arrangement arrangement = arrangementOf(square, Neighbourhood::moore);
        arrangements.emplace(arrangement.count, arrangement.letter);
        for (const Mirror mirror : {Mirror::leftRight, Mirror::diagonal})
            CHECK(arrangementOf(mirrored(square, mirror), Neighbourhood::moore) == arrangement);
    }
    CHECK(arrangements.size() == 51);
    // Under tlife the T-tetromino is a ship, at a fifth of the speed of light.
    const Pattern tee = cellsOf("3o$bo!");
    CHECK(referenceAfter(tee, {}, ruleOf("tlife"), {5}) == translated(tee, {0, 1}));
}

TEST_CASE("a hexagonal pattern does the same when it is flipped or turned") {
    const Rule rule = ruleOf("B24/S35H");
    const Pattern cells = Soup{1}.fill({0, 0, 20, 20});
    for (const Symmetry way : {Symmetry::flipLeftRight, Symmetry::flipUpDown, Symmetry::turnClockwise,
                               Symmetry::turnAnticlockwise}) {
        const auto moved = [&](const Pattern& some) { return transformed(some, way, rule.shape); };
        CHECK(moved(cells) != cells);
        CHECK(referenceAfter(moved(cells), {}, rule, {5}) == moved(referenceAfter(cells, {}, rule, {5})));
    }
}

TEST_CASE("a wrong rule's message names the wrong part") {
    for (const auto& [text, part] : std::initializer_list<std::pair<const char*, const char*>>{
             {"B1a/S", "\"1a\", but 1 takes only the letters ce"},
             {"B3/S8c", "no letters"},
             {"B39/S23", "has a 9"},
             {"B7/S2H", "has a 7, but a cell has 6"},
             {"B5/SV", "has 4 neighbours"},
             {"B2o/S2H", "\"2o\""},
             {"B2-/S", "2- with no letters"},
             {"Blife", "not a name"},
             {"23", "not of the form"},
             {"B3/Sx", "\"x\" where a count"},
             {"B3/B2", "two parts with B"},
             {"2/3/257", "\"257\" for its number of states"},
             {"2/3/1", "from 2 to 256"},
             {"1/2/3/4", "too many"},
             {"345/2/4History", "states of its own"},
             {"MAPabc", "3 digits"},
             {"MAPab!def", "\"!\""},
             {"MAPAAAAAAAAAAAAAAAAAAAAAA", "hexagonal MAP"},
             {"WireWorld", "rule tables"},
             {"W110", "Wolfram"},
             {"LifeInvestigator", "Investigator rules"},
             {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
             {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
             {"Life:K8*+1,8", "shifted Klein"},
             {"Life:T8+1,8+1", "both sides"},
             {"Life:P8+1,8", "only for a torus"},
             {"Life:T8*,8", "only for a Klein"},
             {"Life:Q8", "must start with"}}) {
        const std::string_view rule = text;
        INFO(rule);
        CHECK_SAYS(refusalOf([&] { parseRule(rule); }), part);
    }
    CHECK_SAYS(refusalOf([] { requireRunnable({}, parseGrid("S8,9")); }), "must be square");
    CHECK_SAYS(refusalOf([] { requireRunnable({}, parseGrid("K0*,9")); }), "endless side");
    CHECK_SAYS(refusalOf([] { requireRunnable(ruleOf("2/03/4"), {}); }), "needs a finite grid");
}

TEST_CASE("a mutant differs from its parent in one condition") {
    for (const char* text : {"Life", "Star Wars", "B2/S34H", "MAPCNXVjw"}) {
        const Rule parent = ruleOf(text);
        std::set<std::string> mutants;
        for (std::uint64_t seed = 0; seed < 50; ++seed) {
            const Rule mutant = mutated(parent, seed);
            const std::size_t squares = (mutant.table ^ parent.table).count();
            CHECK((squares > 0 && squares <= (parent.shape == Neighbourhood::moore ? 8 : 80)));
            CHECK(mutant.states == parent.states);
            CHECK(mutant.text().starts_with("MAP") == parent.text().starts_with("MAP"));
            mutants.insert(mutant.text());
        }
        CHECK(mutants.size() >= 6);
    }
}

TEST_CASE("each preset is found by its name and its rule, and its soup comes to life") {
    CHECK(presets().size() >= 100);
    for (const Preset& preset : presets()) {
        INFO(std::string(preset.name));
        CHECK(presetNamed(preset.name) == &preset);
        CHECK(presetFor(preset.rule()) == &preset);
        CHECK(preset.about.ends_with('.'));
        const auto engine = factory().make(EngineKind::cpu, torus(512, 512), preset.rule());
        engine->seed({1, preset.density, preset.kind}, engine->grid().size);
        const Pattern sown = engine->readAll();
        engine->step({100});
        CHECK(engine->population() > 100);
        CHECK(engine->readAll() != sown);
    }
}

}  // namespace
}  // namespace lifescope::testing
