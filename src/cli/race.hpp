#pragma once

#include "cli/console.hpp"
#include "engines/engine_factory.hpp"

namespace lifescope {

/// One row of the table of rates.
struct Contender {
    std::string engine;
    std::string variant;
    Size size;
    std::function<void(Generations)> step;
    bool correct = false;
    Generations turn{1};
    std::vector<double> rates;

    double timeTurn() {
        const Stopwatch watch;
        step(turn);
        const double seconds = watch.elapsed().count();
        rates.push_back(static_cast<double>(size.area()) * static_cast<double>(turn.count) / seconds);
        return seconds;
    }
};

/// Engines on soups, for the benchmarks. They take turns, so that a machine whose speed drifts treats them
/// all alike.
class Race {
public:
    static inline const Soup soup{1};

    explicit Race(EngineFactory& factory) : factory_(factory) {}

    /// A contender that cannot run here is left out, with the reason.
    void enter(const std::function<void()>& setUp);
    void addTextbook(Size size);
    Contender& add(const std::shared_ptr<Engine>& engine, std::string variant = "");
    void addOneAtATime(const std::shared_ptr<Engine>& engine);
    /// A row for each, with its median rate.
    Json finish(int rounds);

private:
    /// By the CPU engine at its plainest, which the tests hold to the reference stepper.
    Population expected(const Grid& grid, const Rule& rule, Generations count);

    EngineFactory& factory_;
    std::vector<Contender> contenders_;
};

}  // namespace lifescope
