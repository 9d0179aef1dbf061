#include "formats/library.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("formats");

/// Comes back after exactly `period` generations, moved by `shift`.
struct Periodic {
    const char* name;
    std::uint64_t period;
    Point shift{};
};

/// Its population is `population` at `lifespan`, and has period 2 from then on, but not before.
struct Methuselah {
    const char* name;
    std::uint64_t lifespan;
    std::uint64_t population;
};

/// From `from` on, it gains `gain` cells every `period` generations.
struct Grower {
    const char* name;
    std::uint64_t from;
    std::uint64_t period;
    std::uint64_t gain;
};

constexpr auto periodic = std::to_array<Periodic>({
    {"block", 1},
    {"beehive", 1},
    {"loaf", 1},
    {"boat", 1},
    {"eater", 1},
    {"blinker", 2},
    {"toad", 2},
    {"beacon", 2},
    {"pulsar", 3},
    {"figure-eight", 8},
    {"galaxy", 8},
    {"tumbler", 14},
    {"pentadecathlon", 15},
    {"queen-bee-shuttle", 30},
    {"twin-bees-shuttle", 46},
    {"glider", 4, {1, 1}},
    {"lwss", 4, {-2, 0}},
    {"mwss", 4, {-2, 0}},
    {"hwss", 4, {-2, 0}},
    {"loafer", 7, {-1, 0}},
    {"copperhead", 10, {0, -1}},
    {"weekender", 7, {0, -2}},
});
constexpr auto methuselahs = std::to_array<Methuselah>({
    {"r-pentomino", 1103, 116},
    {"b-heptomino", 148, 28},
    {"pi-heptomino", 173, 55},
    {"acorn", 5206, 633},
    {"diehard", 130, 0},
    {"rabbits", 17331, 1744},
});
constexpr auto growers = std::to_array<Grower>(
    {{"gosper-gun", 0, 30, 5}, {"simkin-gun", 240, 120, 5}, {"switch-engine", 2000, 288, 32}});

std::unique_ptr<Engine> running(const char* name, Generations count) {
    auto engine = factory().make(EngineKind::sparse, {}, {});
    engine->apply(builtInPattern(name).cells, Ink::live);
    engine->step(count);
    return engine;
}

TEST_CASE("every built-in pattern has a proof here, a name, a discoverer and a description") {
    CHECK(patternLibrary().size() == periodic.size() + methuselahs.size() + growers.size());
    for (const auto& [name, file] : patternLibrary()) {
        CHECK_FALSE(file.notes.name.empty());
        CHECK_FALSE(file.notes.author.empty());
        CHECK(file.notes.comments.size() == 1);
    }
    CHECK_SAYS(refusalOf([] { builtInPattern("gun"); }), "gosper-gun");
}

TEST_CASE("still lifes, oscillators and spaceships have their periods and speeds") {
    for (const Periodic& fact : periodic) {
        INFO(std::string(fact.name));
        const Pattern start = *builtInPattern(fact.name).cells.expanded();
        for (std::uint64_t count = 1; count < fact.period; ++count)
            CHECK(centred(running(fact.name, {count})->readAll()) != centred(start));
        CHECK(running(fact.name, {fact.period})->readAll() == translated(start, fact.shift));
    }
}

TEST_CASE("methuselahs have their lifespans") {
    for (const Methuselah& fact : methuselahs) {
        INFO(std::string(fact.name));
        const auto engine = running(fact.name, {fact.lifespan - 1});
        std::vector<Population> populations;
        for (; populations.size() < 100; engine->step({1})) populations.push_back(engine->population());
        CHECK(populations[1] == fact.population);
        CHECK(populations[0] != populations[2]);
        CHECK(std::equal(populations.begin() + 3, populations.end(), populations.begin() + 1));
    }
}

TEST_CASE("guns and puffers grow at their rates") {
    for (const Grower& fact : growers) {
        INFO(std::string(fact.name));
        const Population start = running(fact.name, {fact.from})->population();
        for (const std::uint64_t periods : {1, 2, 9})
            CHECK(running(fact.name, {fact.from + periods * fact.period})->population() ==
                  start + periods * fact.gain);
    }
}

}  // namespace
}  // namespace lifescope::testing
