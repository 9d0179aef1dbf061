#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/offscreen_view.hpp"
#include "core/do_all.hpp"
#include "platform/destination.hpp"
#include "platform/signals.hpp"
#include "simulation/population_table.hpp"

namespace lifescope {
namespace {

SimulationOptions simulationFor(const Options& options, const Grid& grid) {
    // Starting GL and choosing a kernel take longer than the processor needs for so many cell updates.
    constexpr double shortRun = 1e11;
    const double work = static_cast<double>(grid.size.area()) * options.run.generations.toDouble();
    const EngineKind named = options.viewer.simulation.engine;
    const bool onCpu = named == EngineKind::automatic && grid.finite() && work < shortRun;
    return {.engine = onCpu ? EngineKind::cpu : named, .purpose = SimulationOptions::Purpose::computing};
}

/// The front end with no display: it sends a simulation to the end of a run, stopping wherever a picture is
/// due.
class Run {
public:
    /// Refuses now whatever could not be recorded later.
    Run(const Options& options, EngineFactory& factory, World world, SimulationOptions simulation)
        : options_(options),
          start_(world.generation),
          end_(start_ + options.run.generations),
          simulation_(factory, std::move(world), std::move(simulation)) {
        const RunOptions& run = options.run;
        if (run.film || options.outputIsPicture()) view_.emplace(simulation_, factory, options);
        if (run.populationTable) table_.emplace(*run.populationTable, start_, end_, run.every);
        if (run.film) film_.emplace(*run.film, view_->filmSize(), run.frameRate);
    }

    /// Returns why it stopped short, if it did. It refuses only if it could not start.
    std::optional<std::string> step() {
        // To convert a file, the cells need not go through the engine at all.
        if (start_ == end_ && !table_ && !view_) return std::nullopt;
        carryOut(command::Seek{start_}, "starting");
        catchInterruptions();
        return failureOf([&] {
            ProgressLine progress;
            for (BigInteger done;; done = nextStop(done)) {
                runTo(done, progress);
                takePictures(done);
                if (done == options_.run.generations) break;
            }
        });
    }

    Json report() {
        const auto frame = awaitFrame(simulation_, {});
        Json report = reportOn(*frame);
        const double seconds = steppingTime_.count();
        report["seconds"] = seconds;
        const double updates = static_cast<double>(frame->grid.size.area()) *
                               (frame->generation - start_ - frame->skipped).toDouble();
        if (frame->grid.finite()) report["cell_updates_per_second"] = seconds > 0 ? updates / seconds : 0;
        return report;
    }
    [[nodiscard]] const Frame& frame() const { return *simulation_.latest(); }

    void writeOutput() {
        if (options_.outputIsPicture())
            writePng(*options_.output, view_->still());
        else
            carryOut(command::Save{*options_.output}, "writing");
    }
    void finishTable() {
        if (table_) table_->finish();
    }
    void finishFilm() {
        if (film_ && film_->working()) film_->finish();
    }

private:
    /// A picture's trails, or the age of its ash, come from so many generations before it.
    [[nodiscard]] int glances() const {
        const Effects& effects = options_.viewer.look.effects;
        return std::max(effects.trailFrames, effects.age ? Effects::generationsOfYouth : 0);
    }
    /// Age needs no unbroken line, and so few looks.
    [[nodiscard]] BigInteger betweenGlances() const { return options_.viewer.look.effects.age ? 16 : 1; }
    [[nodiscard]] double shareDone(const BigInteger& done) const {
        return options_.run.generations == 0 ? 1 : shareOf(done, options_.run.generations);
    }

    /// Calls `meanwhile` ten times a second, with how far the command has got.
    const Outcome& await(const Ticket& ticket, const std::function<void(double)>& meanwhile) {
        while (!simulation_.await(ticket, Seconds{0.1})) {
            printMessages(simulation_.inbox());
            meanwhile(simulation_.activity().value_or(Activity{}).fraction);
        }
        printMessages(simulation_.inbox());
        return ticket.outcome();
    }

    void carryOut(Command command, std::string_view label) {
        ProgressLine line;
        const Ticket ticket = simulation_.post(std::move(command));
        const Outcome& outcome = await(ticket, [&](double fraction) { line.show(label, fraction); });
        if (outcome.status != Outcome::Status::done) throw Refusal("{}", outcome.text);
    }

    void runTo(const BigInteger& goal, ProgressLine& line) {
        if (interrupted()) throw Refusal("interrupted");
        const double from = shareDone(std::exchange(reached_, goal));
        const auto show = [&](double fraction) {
            line.show("running", std::lerp(from, shareDone(goal), fraction));
        };
        const Ticket ticket = simulation_.post(command::Seek{start_ + goal, table_ ? &*table_ : nullptr});
        const Outcome& outcome = await(ticket, [&](double fraction) {
            if (interrupted()) ticket.cancel();
            show(fraction);
        });
        steppingTime_ += outcome.stepping;
        if (outcome.status == Outcome::Status::cancelled) throw Refusal("interrupted");
        if (outcome.status == Outcome::Status::refused) throw Refusal("{}", outcome.text);
        show(1);
    }

    [[nodiscard]] BigInteger nextStop(const BigInteger& done) const {
        const BigInteger left = options_.run.generations - done;
        if (film_) return done + std::min(left, options_.run.every);
        if (view_) return done + (left > glances() ? left - glances() : std::min(left, betweenGlances()));
        return done + left;
    }

    void takePictures(const BigInteger& done) {
        const BigInteger& all = options_.run.generations;
        if (film_)
            film_->add(view_->filmFrame(shareDone(done)));
        else if (view_ && all - done <= glances() && done != all)
            view_->glance();
    }

    const Options& options_;
    Generation start_;
    Generation end_;
    std::optional<PopulationTable> table_;
    Simulation simulation_;
    std::optional<OffscreenView> view_;
    std::optional<Film> film_;
    BigInteger reached_;
    Seconds steppingTime_{};
};

std::string summaryOf(const Frame& frame, const Json& report) {
    const auto inFull = [](const BigInteger& number) {
        return number.bitWidth() <= 64 ? grouped(number) : number.text();
    };
    std::string text = fmt::format("generation {}, population {}", inFull(frame.generation.number),
                                   inFull(frame.population));
    if (frame.soup) text += fmt::format(", seed {}", frame.soup->soup.seed);
    text += fmt::format("\n{:.3f} s on the {} engine ({})", report["seconds"].get<double>(),
                        frame.engine.name, frame.engine.device);
    if (const double rate = report.value("cell_updates_per_second", 0.0); rate > 0)
        text += fmt::format(", {} cell updates a second", abbreviated(rate));
    return text + "\n";
}

}  // namespace

ExitStatus runCommand(const Options& options) {
    World world = worldFor(options);
    EngineFactory factory(options.engines);
    SimulationOptions simulation = simulationFor(options, world.grid);
    Run run(options, factory, std::move(world), std::move(simulation));

    const std::optional<std::string> stoppedBy = run.step();
    const Json report = run.report();
    const BigInteger& reached = run.frame().generation.number;
    const std::string generation = reached.bitWidth() <= 256 ? reached.text() : grouped(reached);
    if (stoppedBy) printMessage(fmt::format("stopped at generation {}: {}", generation, *stoppedBy));

    const auto writeOutput = [&] {
        if (!options.output) return;
        run.writeOutput();
        if (stoppedBy)
            printMessage(fmt::format("wrote generation {} to {}", generation, options.output->string()));
    };
    doAll({writeOutput, [&] { run.finishTable(); }, [&] { run.finishFilm(); }});

    const bool outputIsTaken = std::ranges::any_of(options.outputs(), [](const auto& output) {
        return Destination(output.second).clashesWith(Destination("-"));
    });
    if (!outputIsTaken) options.json ? printJson(report) : printResult(summaryOf(run.frame(), report));
    return stoppedBy ? ExitStatus::failure : ExitStatus::success;
}

}  // namespace lifescope
