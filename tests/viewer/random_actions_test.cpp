#include <map>

#include "support/viewing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("random-actions");

/// What a viewer should hold, worked out with the reference stepper from a record of every state.
class Model {
public:
    struct State {
        Grid grid;
        Rule rule;
        std::uint64_t generation = 0;
        /// The cells at the start, and after each edit.
        std::map<std::uint64_t, Pattern> marks;
    };

    explicit Model(State state) : state_(std::move(state)), cells_(state_.marks.at(0)) {}

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Pattern& cells() const { return cells_; }
    [[nodiscard]] std::size_t undoDepth() const { return undo_.size(); }

    void seek(std::uint64_t generation) {
        generation = std::max(generation, state_.marks.begin()->first);
        const auto& [marked, cells] = *std::prev(state_.marks.upper_bound(generation));
        const bool onward = marked <= state_.generation && state_.generation < generation;
        cells_ = referenceAfter(onward ? cells_ : cells, state_.grid, state_.rule,
                                {generation - (onward ? state_.generation : marked)});
        state_.generation = generation;
    }
    void edit(Pattern cells) {
        if (cells == cells_) return;
        State next = state_;
        next.marks.erase(next.marks.upper_bound(next.generation), next.marks.end());
        next.marks[next.generation] = std::move(cells);
        command(std::move(next));
    }
    void begin(const Grid& grid, const Rule& rule, std::uint64_t generation, const Pattern& cells) {
        command({grid, rule, generation, {{generation, cells}}});
    }
    void restart() {
        begin(state_.grid, state_.rule, state_.marks.begin()->first, state_.marks.begin()->second);
    }
    void undo() { swapWith(undo_, redo_); }
    void redo() { swapWith(redo_, undo_); }

private:
    using Stack = std::vector<std::pair<State, Pattern>>;

    void command(State next) {
        redo_.clear();
        undo_.emplace_back(state_, cells_);
        state_ = std::move(next);
        cells_ = state_.marks.at(state_.generation);
    }
    void swapWith(Stack& from, Stack& to) {
        if (from.empty()) return;
        to.emplace_back(state_, cells_);
        std::tie(state_, cells_) = from.back();
        from.pop_back();
    }

    State state_;
    Pattern cells_;
    Stack undo_;
    Stack redo_;
};

class Monkey {
public:
    Monkey(EngineKind kind, const Grid& grid)
        : viewer_({.grid = grid, .cells = glider()}, {.engine = kind, .paused = true}),
          model_({grid, {}, 0, {{0, glider()}}}) {}

    void play(int actions) {
        for (int count = 0; count < actions; ++count) {
            const Coordinate roll = dice_.between(0, 99);
            roll < 30 ? look() : roll < 60 ? travel() : roll < 88 ? edit() : rebuild();
            // Commands pile up in the queue, as they do behind a slow frame.
            if (!dice_.oneIn(4)) continue;
            CAPTURE(count);
            compare();
        }
        compare();
        // The first command is now on top of the undo list alone.
        while (model_.undoDepth() > 0) {
            model_.undo();
            viewer_.perform(Action::undo);
        }
        compare();
        viewer_.runTo(0);
        CHECK(viewer_.cells() == glider());
    }

private:
    void compare() {
        while (!viewer_.session().jobs().idle()) viewer_.frame();
        REQUIRE(viewer_.session().generation().count == model_.state().generation);
        REQUIRE(viewer_.session().engine().rule() == model_.state().rule);
        REQUIRE(viewer_.cells() == model_.cells());
    }

    void look() {
        constexpr std::array actions{Action::zoomIn,     Action::zoomOut,   Action::panLeft,
                                     Action::panDown,    Action::fit,       Action::follow,
                                     Action::actualSize, Action::nextTheme, Action::turnGlider,
                                     Action::faster,     Action::slower,    Action::flipUpDown};
        viewer_.point(Pixels(dice_.between(-50, 700), dice_.between(-50, 500)));
        viewer_.perform(actions.at(dice_.between(0, actions.size() - 1)));
    }

    void travel() {
        const std::uint64_t now = model_.state().generation;
        switch (dice_.between(0, 5)) {
            case 0: return viewer_.session().stepForward(), model_.seek(now + 1);
            case 1: return viewer_.session().stepBack(), model_.seek(now - std::min<std::uint64_t>(now, 1));
            case 2: return viewer_.session().undo(), model_.undo();
            case 3: return viewer_.session().redo(), model_.redo();
            default: break;
        }
        const std::uint64_t goal =
            std::max<Coordinate>(static_cast<Coordinate>(now) + dice_.between(-9, 12), 0);
        viewer_.seek({goal});
        model_.seek(goal);
        // The next command would cut it short.
        compare();
    }

    void edit() {
        const Grid grid = model_.state().grid;
        const Rect region =
            Rect::at(dice_.pointIn({-25, -20, 15, 10}), {dice_.between(1, 12), dice_.between(1, 12)});
        const Soup soup{dice_.seed()};
        const Pattern stencil = fitted(soup.fill(region), grid);
        Pattern cells = model_.cells();
        if (dice_.oneIn(3)) {
            viewer_.session().paint(soup.fill(region), Ink::dead);
            return model_.edit(without(cells, stencil));
        }
        if (dice_.oneIn(2)) {
            viewer_.session().refill(region, soup);
            cells = without(cells, fitted(Soup{0, 1}.fill(region), grid));
        } else {
            viewer_.session().paint(soup.fill(region), Ink::live);
        }
        cells.add(stencil);
        model_.edit(cells);
    }

    void rebuild() {
        const Grid grid = model_.state().grid;
        const Rule rule = model_.state().rule;
        if (dice_.oneIn(3)) return viewer_.session().restart(), model_.restart();
        if (dice_.oneIn(3)) return void(viewer_.perform(Action::clear)), model_.begin(grid, rule, 0, {});
        if (dice_.oneIn(200)) {
            const Rule other = rule.isConway() ? Rule::of("36", "23") : Rule{};
            viewer_.session().reshape(grid, other);
            return model_.begin(grid, other, model_.state().generation, Pattern(model_.cells()));
        }
        World soup = worldFrom(Soup{dice_.seed()}, {Size{39, 24}, grid.topology, rule});
        viewer_.session().replace([soup] { return soup; });
        model_.begin(grid, rule, 0, soup.soup->soup.fill(Rect::centred({39, 24})));
    }

    Dice dice_{1};
    TestViewer viewer_;
    Model model_;
};

TEST_CASE(
    "100,000 random actions on any engine end in the reference's state, and undo returns to the start") {
    for (const auto& [kind, grid] : {std::pair{EngineKind::cpu, bounded(39, 24)},
                                     {EngineKind::sparse, {}},
                                     {EngineKind::reference, torus(39, 24)},
                                     {EngineKind::fragment, torus(39, 24)},
                                     {EngineKind::compute, torus(39, 24)}}) {
        const std::string_view name = nameIn(engineNames, kind);
        INFO(name);
        Monkey(kind, grid).play(100'000);
    }
}

}  // namespace
}  // namespace lifescope::testing
