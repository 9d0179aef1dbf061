#include <map>
#include <thread>

#include "support/sandbox.hpp"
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

    explicit Model(State state) : state_(std::move(state)), cells_(state_.marks.begin()->second) {}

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
        : viewer_({.grid = grid, .cells = glider()},
                  {.simulation = {.engine = kind, .drawingsFolder = sandbox_ / "kept"}, .paused = true}),
          model_({grid, {}, 0, {{0, glider()}}}) {
        viewer_.camera().setScreen({64, 48});
    }

    void run(int actions) {
        for (int count = 0; count < actions; ++count) {
            CAPTURE(count);
            const Coordinate roll = dice_.between(0, 199);
            roll < 50    ? look()
            : roll < 110 ? travel()
            : roll < 166 ? edit()
            : roll < 190 ? rebuild()
            : roll < 198 ? play()
                         : useFile();
            // Commands pile up in the queue, as they do behind a slow frame.
            if (dice_.oneIn(4)) compare();
        }
        compare();
        while (model_.undoDepth() > 0) {
            model_.undo();
            viewer_.perform(Action::undo);
        }
        compare();
        viewer_.runTo(0);
        CHECK(viewer_.cells() == glider());
        CHECK(cancellations_ > 0);
        viewer_.finishKeeping();
    }

private:
    void catchUp() {
        do viewer_.refresh(Seconds{dice_.oneIn(2) ? 0.0 : 10.0});
        while (!viewer_.caughtUp());
    }
    [[nodiscard]] std::uint64_t generation() const {
        return viewer_.frame().generation.number.nearest<std::uint64_t>();
    }

    void compare() {
        catchUp();
        REQUIRE(generation() == model_.state().generation);
        REQUIRE(viewer_.frame().rule == model_.state().rule);
        REQUIRE(viewer_.frame().undoSteps == model_.undoDepth());
        REQUIRE(viewer_.frame().population == model_.cells().population());
        REQUIRE(viewer_.cells() == model_.cells());
    }

    /// Posts it, and now and then cancels it, at whatever point the threads have got to. `effect` is called
    /// unless the command was stopped before it changed anything.
    void post(Command command, const std::function<void()>& effect) {
        if (!dice_.oneIn(8)) return viewer_.commands().post(std::move(command)), effect();
        catchUp();
        const std::size_t undoSteps = viewer_.frame().undoSteps;
        bool done = false;
        viewer_.commands().post(std::move(command), [&](const Outcome&) { done = true; });
        // A GPU engine gets on only while this thread waits for a frame.
        for (Coordinate turns = dice_.between(0, 6); turns > 0; --turns)
            dice_.oneIn(2) ? viewer_.refresh() : std::this_thread::yield();
        viewer_.commands().cancelAll();
        catchUp();
        cancellations_ += done ? 0 : 1;
        if (done || viewer_.frame().undoSteps != undoSteps) effect();
        // Replaying may stop at any generation on the way.
        if (!done) model_.seek(generation());
        compare();
    }

    void look() {
        constexpr std::array actions{Action::zoomIn,     Action::zoomOut,   Action::panLeft,
                                     Action::panDown,    Action::fit,       Action::follow,
                                     Action::actualSize, Action::nextTheme, Action::turnGlider,
                                     Action::faster,     Action::slower,    Action::flipUpDown};
        viewer_.pointer().moveTo(Pixels(dice_.between(-5, 70), dice_.between(-5, 50)));
        viewer_.perform(actions.at(dice_.between(0, actions.size() - 1)));
    }

    /// With no time in a frame, the stepping is done between frames, and the pause comes in the middle of it.
    void play() {
        catchUp();
        const Generations step{static_cast<std::uint64_t>(dice_.between(1, 5))};
        viewer_.playback().setSpeed({Speed::Unit::perFrame, step.count});
        viewer_.playback().setRunning(true);
        for (Coordinate frames = dice_.between(1, 4); frames > 0; --frames)
            viewer_.update(Seconds{0.01}, Seconds{dice_.oneIn(2) ? 0.0 : 1.0});
        viewer_.playback().setRunning(false);
        catchUp();
        REQUIRE(generation() >= model_.state().generation);
        REQUIRE(generation() <= model_.state().generation + 4 * step.count);
        model_.seek(generation());
    }

    void useFile() {
        const Model::State state = model_.state();
        if (saved_ && dice_.oneIn(2))
            return post(command::Open{sandbox_ / "a.rle"}, [&] {
                model_.begin(state.grid, saved_->rule, saved_->generation.number.nearest<std::uint64_t>(),
                             *saved_->cells.expanded());
            });
        post(command::Save{sandbox_ / "a.rle"}, [&] {
            saved_ = {state.grid, state.rule, {state.generation}, {}, model_.cells()};
        });
        catchUp();
        if (saved_) REQUIRE(sandbox_.world("a.rle") == *saved_);
    }

    void travel() {
        const std::uint64_t now = model_.state().generation;
        switch (dice_.between(0, 5)) {
            case 0: return post(command::StepForward{}, [&] { model_.seek(now + 1); });
            case 1:
                return post(command::StepBack{}, [&] { model_.seek(now - std::min<std::uint64_t>(now, 1)); });
            case 2: return post(command::Undo{}, [&] { model_.undo(); });
            case 3: return post(command::Redo{}, [&] { model_.redo(); });
            default: break;
        }
        const std::uint64_t goal =
            std::max<Coordinate>(static_cast<Coordinate>(now) + dice_.between(-9, 12), 0);
        post(command::Seek{{goal}}, [&] { model_.seek(goal); });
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
        const bool refills = dice_.oneIn(2);
        if (refills) cells = without(cells, fitted(Soup{0, 1}.fill(region), grid));
        if (!refills && without(stencil, cells).empty())
            cells = without(cells, stencil);
        else
            cells.add(stencil);
        post(refills ? Command(command::Refill{region, soup}) : command::Stroke{soup.fill(region)},
             [&] { model_.edit(cells); });
    }

    void rebuild() {
        const Grid grid = model_.state().grid;
        const Rule rule = model_.state().rule;
        if (dice_.oneIn(3)) return post(command::Restart{}, [&] { model_.restart(); });
        if (dice_.oneIn(3)) return post(command::Clear{}, [&] { model_.begin(grid, rule, 0, {}); });
        if (dice_.oneIn(200)) {
            const Rule other = rule.isConway() ? Rule::of("36", "23") : Rule{};
            return post(command::Reshape{other}, [&] {
                model_.begin(grid, other, model_.state().generation, Pattern(model_.cells()));
            });
        }
        // On the plane, a soup's patch would be too large for the model.
        const Soup soup{dice_.seed()};
        if (grid.finite())
            post(command::Reseed{soup}, [&] { model_.begin(grid, rule, 0, soup.fill(grid.bounds())); });
    }

    Dice dice_{1};
    Sandbox sandbox_;
    TestViewer viewer_;
    Model model_;
    std::optional<World> saved_;
    int cancellations_ = 0;
};

TEST_CASE("random actions on any engine end in the reference's state, and undo returns to the start") {
    for (const auto& [kind, grid] : {std::pair{EngineKind::cpu, bounded(39, 24)},
                                     {EngineKind::sparse, {}},
                                     {EngineKind::reference, torus(39, 24)},
                                     {EngineKind::fragment, torus(39, 24)},
                                     {EngineKind::compute, torus(39, 24)}}) {
        const std::string_view name = factory().nameOf(kind);
        INFO(name);
        Monkey(kind, grid).run(sanitized ? 4000 : 20'000);
    }
}

}  // namespace
}  // namespace lifescope::testing
