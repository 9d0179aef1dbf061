#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/studio.hpp"
#include "core/do_all.hpp"
#include "core/interruption.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "formats/destination.hpp"

namespace lifescope {
namespace {

EngineKind engineFor(const Options& options, const Grid& grid) {
    // Starting GL and choosing a kernel take longer than the processor needs for so many cell updates.
    constexpr double shortRun = 1e11;
    const double work =
        static_cast<double>(grid.size.area()) * static_cast<double>(options.run.generations.count);
    const bool onCpu = options.viewer.engine == EngineKind::automatic && grid.finite() && work < shortRun;
    return onCpu ? EngineKind::cpu : options.viewer.engine;
}

/// Steps an engine to the end of a run, stopping on the way wherever something is to be recorded.
class Run {
public:
    /// Refuses now whatever could not be recorded later.
    Run(const Options& options, EngineFactory& factory, const World& world)
        : options_(options), factory_(factory), world_(world), start_(world.generation) {
        const RunOptions& run = options.run;
        engine_ = makeEngine();
        makeStudio();
        if (run.generations > Generations::most() - start_)
            throw Refusal("the run would go past the limit of generation 2^64 - 1");
        if (run.populationTable) table_.emplace(*run.populationTable);
        if (run.film) film_.emplace(*run.film, studio_->filmSize(), run.frameRate);
    }

    [[nodiscard]] Engine& engine() const { return *engine_; }
    /// Whether the world's cells will be needed again if the graphics device is reset.
    [[nodiscard]] bool onDevice() const { return dynamic_cast<const GpuEngine*>(engine_.get()) != nullptr; }

    /// Does something with the engine. If the device is reset, it runs to here again, and starts that afresh.
    void surviving(const std::function<void()>& work) {
        constexpr int mostTries = 5;
        for (int tries = 1;; ++tries) {
            try {
                if (tries > 1) recover();
                return work();
            } catch (const DeviceLost& loss) {
                if (tries == mostTries) throw;
                printMessage(
                    fmt::format("{}; going back for generation {}", loss.what(), generation().count));
            }
        }
    }

    [[nodiscard]] Generations generation() const { return start_ + done_; }
    [[nodiscard]] Generations done() const { return done_; }
    [[nodiscard]] Seconds steppingTime() const { return steppingTime_; }

    void step() {
        const Generations all = options_.run.generations;
        ProgressLine progress;
        for (record(); done_ < all; record()) {
            for (const Generations stop = nextStop(); done_ < stop;) {
                if (interrupted()) throw Refusal("interrupted");
                const Stopwatch watch;
                surviving([&] {
                    const Generations more = engine_->advance(stop - done_, Seconds{0.1}).done;
                    if (done_ + more == stop) engine_->finish();
                    done_ += more;
                });
                if (const auto warning = engine_->takeWarning()) printMessage(*warning);
                steppingTime_ += watch.elapsed();
                progress.show("running", static_cast<double>(done_.count) / static_cast<double>(all.count));
            }
        }
    }

    void writePicture() {
        surviving([&] { writePng(*options_.output, studio_->still(generation())); });
    }

    void finishTable() {
        if (!table_) return;
        table_->write(rows_);
        table_->commit();
    }

    void finishFilm() {
        if (film_ && film_->working()) film_->finish();
    }

private:
    /// A picture's trails and activity come from so many generations before it.
    static constexpr Generations glances{24};

    [[nodiscard]] std::unique_ptr<Engine> makeEngine() const {
        auto engine = factory_.make(engineFor(options_, world_.grid), world_.grid, world_.rule);
        if (const auto warning = engine->takeWarning()) printMessage(*warning);
        return engine;
    }

    void makeStudio() {
        if (options_.run.film || options_.outputIsPicture())
            studio_.emplace(factory_.context(), *engine_, options_);
    }

    void recover() {
        if (engine_->lost()) {
            // It takes over only when it is whole, so that a failure on the way cannot be saved as the world.
            auto fresh = makeEngine();
            world_.fill(*fresh);
            fresh->step(done_);
            engine_ = std::move(fresh);
        }
        makeStudio();
    }

    [[nodiscard]] Generations left() const { return options_.run.generations - done_; }

    [[nodiscard]] Generations nextStop() const {
        Generations stride = left();
        const std::uint64_t every = options_.run.every.count;
        if (table_ || film_) stride = std::min(stride, Generations{every - done_.count % every});
        if (options_.outputIsPicture() && !film_)
            stride = std::min(stride, left() > glances ? left() - glances : Generations{1});
        return done_ + stride;
    }

    void record() {
        if (options_.outputIsPicture() && !film_ && left() <= glances && left().count != 0)
            surviving([&] { studio_->glance(generation()); });
        if (done_.count % options_.run.every.count != 0 && left().count != 0) return;
        if (table_) {
            surviving([&] { rows_ += fmt::format("{},{}\n", generation().count, engine_->population()); });
            if (rows_.size() > 1 << 16) table_->write(std::exchange(rows_, {}));
        }
        const auto all = static_cast<double>(options_.run.generations.count);
        const double progress = all == 0 ? 1 : static_cast<double>(done_.count) / all;
        if (film_) surviving([&] { film_->add(studio_->filmFrame(generation(), progress)); });
    }

    const Options& options_;
    EngineFactory& factory_;
    const World& world_;
    std::unique_ptr<Engine> engine_;
    Generations start_;
    Generations done_;
    Seconds steppingTime_{};
    std::optional<Studio> studio_;
    std::optional<Film> film_;
    std::optional<AtomicFile> table_;
    std::string rows_ = "generation,population\n";
};

std::string summaryOf(const Json& report) {
    std::string text = fmt::format("generation {}, population {}", grouped(report["generation"]),
                                   grouped(report["population"]));
    if (report.contains("seed")) text += fmt::format(", seed {}", report["seed"].get<std::uint64_t>());
    text += fmt::format("\n{:.3f} s on the {} engine ({})", report["seconds"].get<double>(),
                        report["engine"].get<std::string>(), report["renderer"].get<std::string>());
    if (const double rate = report.value("cell_updates_per_second", 0.0); rate > 0)
        text += fmt::format(", {} cell updates a second", abbreviated(rate));
    return text + "\n";
}

}  // namespace

ExitStatus runCommand(const Options& options) {
    World world = worldFor(options);
    EngineFactory factory(options.engines);
    Run run(options, factory, world);

    // To convert a file, the cells need not go through the engine at all.
    const bool converting = options.run.generations.count == 0 && !world.soup && !options.outputIsPicture() &&
                            !options.run.film && !options.run.populationTable;
    std::optional<std::string> stoppedBy;
    if (!converting) {
        run.surviving([&] { world.fill(run.engine()); });
        if (!run.onDevice()) world.cells = {};
        catchInterruptions();
        try {
            run.step();
        } catch (const Refusal& refusal) {
            stoppedBy = refusal.what();
        } catch (const std::bad_alloc&) {
            stoppedBy = "out of memory";
        }
    }
    world.generation = run.generation();
    if (stoppedBy)
        printMessage(fmt::format("stopped at generation {}: {}", world.generation.count, *stoppedBy));

    Json report;
    run.surviving([&] {
        report = reportOn(run.engine(), world.generation,
                          converting ? world.cells.population() : run.engine().population(), world.soup);
    });
    const double seconds = run.steppingTime().count();
    report["seconds"] = seconds;
    if (world.grid.finite())
        report["cell_updates_per_second"] = seconds > 0 ? static_cast<double>(world.grid.size.area()) *
                                                              static_cast<double>(run.done().count) / seconds
                                                        : 0;

    const auto writeOutput = [&] {
        if (!options.output) return;
        if (options.outputIsPicture()) {
            run.writePicture();
        } else {
            run.engine().releaseScratch();
            if (!converting) run.surviving([&] { world.cells = run.engine().readAll(); });
            run.engine().clear();
            withProgress("writing",
                         [&](Progress& progress) { writePatternFile(*options.output, world, progress); });
        }
        if (stoppedBy)
            printMessage(
                fmt::format("wrote generation {} to {}", world.generation.count, options.output->string()));
    };
    doAll({writeOutput, [&] { run.finishTable(); }, [&] { run.finishFilm(); }});

    const bool outputIsTaken = std::ranges::any_of(options.outputs(), [](const auto& output) {
        return Destination(output.second).clashesWith(Destination("-"));
    });
    if (!outputIsTaken) options.json ? printJson(report) : printResult(summaryOf(report));
    return stoppedBy ? ExitStatus::failure : ExitStatus::success;
}

}  // namespace lifescope
