#include "cli/race.hpp"

#include "cli/textbook.hpp"
#include "engines/dense_engine.hpp"

namespace lifescope {

void Race::enter(const std::function<void()>& setUp) {
    try {
        setUp();
    } catch (const Refusal& refusal) {
        printMessage(fmt::format("left out: {}", refusal.what()));
    }
}

void Race::addTextbook(Size size) {
    const Grid grid{Topology::torus, size};
    const auto textbook =
        std::make_shared<Textbook>(factory_.context(), soup.fill(grid.bounds()), grid.bounds());
    textbook->step({2});
    contenders_.push_back({"textbook", "a cell a texel", size,
                           [textbook](Generations count) { textbook->step(count); },
                           textbook->population() == expected(grid, {}, {2})});
}

Contender& Race::add(const std::shared_ptr<Engine>& engine, std::string variant) {
    // Not a multiple of any pass, so that the check takes in a short one too.
    constexpr Generations checked{37};
    // A soup dies down sooner under some rules, and on some grids, than others.
    dynamic_cast<DenseEngine&>(*engine).keepAwake();
    engine->seed(soup, engine->grid().size);
    engine->step(checked);
    const bool correct = engine->population() == expected(engine->grid(), engine->rule(), checked);
    return contenders_.emplace_back(Contender{std::string(factory_.nameOf(engine->kind())),
                                              std::move(variant),
                                              engine->grid().size,
                                              [engine](Generations count) { engine->step(count); },
                                              correct,
                                              {32}});
}

void Race::addOneAtATime(const std::shared_ptr<Engine>& engine) {
    Contender& contender = add(engine, "one generation a pass");
    contender.step = [engine](Generations count) {
        for (; count.count != 0; --count.count) engine->step({1});
    };
    contender.turn = {1};
}

Json Race::finish(int rounds) {
    for (Contender& contender : contenders_) {
        while (contender.timeTurn() < 0.05) contender.turn.count *= 2;
        contender.rates.clear();
    }
    ProgressLine progress;
    for (int round = 0; round < rounds; ++round) {
        progress.show("timing", static_cast<double>(round) / rounds);
        for (Contender& contender : contenders_) {
            // The last contender has left the caches cold and this one's threads asleep.
            contender.step(contender.turn);
            contender.timeTurn();
        }
    }
    Json rows = Json::array();
    for (Contender& contender : contenders_) {
        std::ranges::sort(contender.rates);
        Json row{{"engine", contender.engine},
                 {"variant", contender.variant},
                 {"width", contender.size.width},
                 {"height", contender.size.height},
                 {"cell_updates_per_second", contender.rates[rounds / 2]},
                 {"correct", contender.correct}};
        if (contenders_.front().engine == "textbook")
            row["times_textbook"] = contender.rates[rounds / 2] / contenders_.front().rates[rounds / 2];
        rows.push_back(row);
    }
    contenders_.clear();
    return rows;
}

Population Race::expected(const Grid& grid, const Rule& rule, Generations count) {
    const auto judge = factory_.make(EngineKind::cpu, grid, rule);
    judge->seed(soup, grid.size);
    for (; count.count != 0; --count.count) judge->step({1});
    return judge->population();
}

}  // namespace lifescope
