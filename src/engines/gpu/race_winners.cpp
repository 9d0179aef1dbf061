#include "engines/gpu/race_winners.hpp"

#include <fstream>

#include "core/text.hpp"

namespace lifescope {

std::string RaceWinners::of(const std::string& race) const {
    std::string winner;
    std::ifstream lines(file_);
    for (std::string line; std::getline(lines, line);)
        if (std::string_view rest = line; takeUntil(rest, "\t") == race) winner = trimmed(rest);
    return winner;
}

void RaceWinners::record(const std::string& race, const std::string& kernel) const {
    // One short write at the end, so that two programs at once lose neither's line.
    std::ofstream(file_, std::ios::app) << race + '\t' + kernel + '\n';
}

}  // namespace lifescope
