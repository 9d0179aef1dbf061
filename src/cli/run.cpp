#include "analysis/specimen.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/identify.hpp"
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
    // A soup takes at least about so long to settle.
    const BigInteger generations = options.run.generations.value_or(10'000);
    const double work = static_cast<double>(grid.size.area()) * generations.toDouble();
    const EngineKind named = options.viewer.simulation.engine;
    const bool onCpu = named == EngineKind::automatic && grid.finite() && work < shortRun;
    return {.engine = onCpu ? EngineKind::cpu : named,
            .purpose = options.run.untilSettled ? SimulationOptions::Purpose::searching
                                                : SimulationOptions::Purpose::computing};
}

/// The front end with no display: it sends a simulation to the end of a run, stopping wherever a picture is
/// due.
class Run {
public:
    /// Refuses now whatever could not be recorded later.
    Run(const Options& options, EngineFactory& factory, World world, SimulationOptions simulation)
        : options_(options),
          start_(world.generation),
          length_(options.run.generations.value_or(0)),
          simulation_(factory, std::move(world), std::move(simulation)) {
        const RunOptions& run = options.run;
        if (run.film || options.outputIsPicture()) view_.emplace(simulation_, factory, options);
        if (!run.untilSettled) openTable();
        if (run.film) film_.emplace(*run.film, view_->filmSize(), run.frameRate);
    }

    /// Returns why it stopped short, if it did. It refuses only if it could not start.
    std::optional<std::string> step() {
        // To convert a file, the cells need not go through the engine at all.
        if (length_ == 0 && !options_.run.untilSettled && !table_ && !view_) return std::nullopt;
        carryOut(command::Seek{start_}, "starting");
        catchInterruptions();
        return failureOf([&] {
            if (options_.run.untilSettled && !settle()) return;
            ProgressLine progress;
            for (BigInteger done;; done = nextStop(done)) {
                runTo(done, progress);
                takePictures(done);
                if (done == length_) break;
            }
        });
    }

    void takeCensus() {
        census_ = carryOut(command::TakeCensus{}, "taking the census", Stop::whenInterrupted).census;
    }

    /// What a person reads after the summary.
    [[nodiscard]] std::string findings() const {
        const std::string settling = !options_.run.untilSettled ? ""
                                     : period_ ? fmt::format("settled, with period {}\n", grouped(*period_))
                                               : "not settled\n";
        return census_ ? settling + tableOf(census_->census) : settling;
    }

    Json report() {
        const auto frame = awaitFrame(simulation_, {});
        Json report =
            reportOn(*frame, options_.json ? carryOut(command::Measure{}, "measuring").bounds : BigRect());
        if (options_.run.untilSettled) report["period"] = period_ ? toJson(*period_) : Json();
        if (census_)
            report.update(
                {{"census", toJson(census_->census)}, {"active_cells", census_->census.activeCells}});
        const double seconds = steppingTime_.count();
        report["seconds"] = seconds;
        const double updates = static_cast<double>(frame->grid.size.area()) *
                               (frame->generation - start_ - frame->skipped).toDouble();
        if (frame->grid.finite() && !options_.run.untilSettled)
            report["cell_updates_per_second"] = seconds > 0 ? updates / seconds : 0;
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
        return length_ == 0 ? 1 : shareOf(done, length_);
    }

    enum class Stop { never, whenInterrupted };

    /// Calls `show` ten times a second, with how far the command has got.
    Outcome carryOut(Command command, Stop stop, const std::function<void(double)>& show) {
        const Ticket ticket = simulation_.post(std::move(command));
        while (!simulation_.await(ticket, Seconds{0.1})) {
            printMessages(simulation_.inbox());
            if (stop == Stop::whenInterrupted && interrupted()) ticket.cancel();
            show(simulation_.activity().value_or(Activity{}).fraction);
        }
        printMessages(simulation_.inbox());
        const Outcome& outcome = ticket.outcome();
        steppingTime_ += outcome.stepping;
        if (outcome.status == Outcome::Status::cancelled) throw Refusal("interrupted");
        if (outcome.status == Outcome::Status::refused) throw Refusal("{}", outcome.text);
        return outcome;
    }

    Outcome carryOut(Command command, std::string_view label, Stop stop = Stop::never) {
        ProgressLine line;
        return carryOut(std::move(command), stop, [&](double fraction) { line.show(label, fraction); });
    }

    void openTable() {
        const RunOptions& run = options_.run;
        if (run.populationTable) table_.emplace(*run.populationTable, start_, start_ + length_, run.every);
    }

    /// Finds how long the run is. Returns whether it must be made again, to be recorded.
    bool settle() {
        const auto cap = options_.run.generations ? std::optional{start_ + length_} : std::nullopt;
        ProgressLine line;
        period_ = carryOut(command::Settle{cap}, Stop::whenInterrupted, [&](double) {
                      line.show("running until it settles", std::nullopt);
                  }).period;
        length_ = awaitFrame(simulation_, {})->generation - start_;
        openTable();
        return table_ || view_;
    }

    void runTo(const BigInteger& goal, ProgressLine& line) {
        if (interrupted()) throw Refusal("interrupted");
        const double from = shareDone(std::exchange(reached_, goal));
        const auto show = [&](double fraction) {
            line.show("running", std::lerp(from, shareDone(goal), fraction));
        };
        carryOut(command::Seek{start_ + goal, table_ ? &*table_ : nullptr}, Stop::whenInterrupted, show);
        show(1);
    }

    [[nodiscard]] BigInteger nextStop(const BigInteger& done) const {
        const BigInteger left = length_ - done;
        if (film_) return done + std::min(left, options_.run.every);
        if (view_) return done + (left > glances() ? left - glances() : std::min(left, betweenGlances()));
        return done + left;
    }

    void takePictures(const BigInteger& done) {
        const BigInteger& all = length_;
        if (film_)
            film_->add(view_->filmFrame(shareDone(done)));
        else if (view_ && all - done <= glances() && done != all)
            view_->glance();
    }

    const Options& options_;
    Generation start_;
    /// In generations.
    BigInteger length_;
    std::optional<BigInteger> period_;
    std::shared_ptr<const CensusReport> census_;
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
    if (options.run.census || (options.run.untilSettled && !world.grid.finite()))
        Specimen::requireObjects(world.rule, world.grid);
    EngineFactory factory(options.engines);
    SimulationOptions simulation = simulationFor(options, world.grid);
    Run run(options, factory, std::move(world), std::move(simulation));

    const std::optional<std::string> stoppedBy = run.step();
    const auto noCensus =
        options.run.census && !stoppedBy ? failureOf([&] { run.takeCensus(); }) : std::nullopt;
    if (noCensus) printMessage("no census: " + *noCensus);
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
    if (!outputIsTaken)
        options.json ? printJson(report) : printResult(summaryOf(run.frame(), report) + run.findings());
    return stoppedBy || noCensus ? ExitStatus::failure : ExitStatus::success;
}

}  // namespace lifescope
