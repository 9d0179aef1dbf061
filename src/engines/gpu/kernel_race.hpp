#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "engines/gpu/kernel_trials.hpp"
#include "engines/gpu/race_winners.hpp"

namespace lifescope {

/// The search for the fastest kernel for one grid and rule. One thread runs it, while another steps with
/// whichever leads. That thread compiles the leader again, which takes it milliseconds, because the driver
/// finds it in its cache.
class KernelRace {
public:
    struct Standing {
        /// One that has been proved right, and has taken the lead.
        std::optional<KernelRecipe> leader;
        /// Why each that is out of the race is out.
        std::vector<std::string> faults;
        bool over = false;
    };

    KernelRace(std::vector<KernelRecipe> contenders, const Grid& grid, const Rule& rule, RaceWinners winners)
        : contenders_(std::move(contenders)), grid_(grid), rule_(rule), winners_(std::move(winners)) {}

    /// Compiles, checks and times each contender with the calling thread's context; or only compiles and
    /// checks the winner, if it is known. It asks `abandoned` before each.
    void run(const std::shared_ptr<gl::Context>& context, const std::function<bool()>& abandoned);

    /// Each leader and each fault is handed over once.
    Standing standing();

private:
    /// Returns the name of the one that it leaves in the lead, or nothing.
    std::string runAmong(const std::vector<KernelRecipe>& field, const std::shared_ptr<gl::Context>& context,
                         const std::function<bool()>& abandoned);
    [[nodiscard]] Grid track() const;

    std::vector<KernelRecipe> contenders_;
    Grid grid_;
    Rule rule_;
    RaceWinners winners_;
    std::mutex mutex_;
    Standing standing_;
};

}  // namespace lifescope
