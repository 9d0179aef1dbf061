#include "viewer/vitals.hpp"

#include <algorithm>
#include <utility>

namespace lifescope {

void Vitals::examine(const Session& session, Urgency urgency) {
    const Session::Revision before = std::exchange(seen_, session.revision());
    if (seen_.worlds != before.worlds) counts_.clear();
    if (seen_.edits != before.edits) settling_ = {};
    if (countedRevision_ != seen_.cells && (urgency == Urgency::now || counts_.empty() || counting_.due()))
        counting_.spend([&] { count(session); });

    const auto appointment = settling_.appointment();
    const bool wanted = appointment
                            ? session.generation() >= appointment
                            : seen_.cells != before.cells && hashing_.due() && populationHasRecurred();
    if (wanted && session.grid().finite() && !settling_.period())
        hashing_.spend([&] { settling_.sample(session.generation(), session.engine().fingerprint()); });
}

bool Vitals::populationHasRecurred() const {
    return std::ranges::count(counts_, population(), &Count::population) > 1;
}

void Vitals::count(const Session& session) {
    constexpr std::uint64_t fewestPoints = 256;
    const Generations generation = session.generation();
    while (!counts_.empty() && counts_.back().generation >= generation) counts_.pop_back();
    counts_.push_back({generation, session.engine().population()});
    countedRevision_ = seen_.cells;
    if (counts_.size() < 2 * fewestPoints) return;

    // Thin them to an even spacing, and keep the latest.
    const Generations spacing{(generation - counts_.front().generation).count / fewestPoints + 1};
    std::vector<Count> kept{counts_.front()};
    for (const Count& next : counts_)
        if (next.generation - kept.back().generation >= spacing || next.generation == generation)
            kept.push_back(next);
    counts_ = std::move(kept);
}

void Vitals::countFrame(Generations stepped) {
    frames_ += 1;
    generations_ += static_cast<double>(stepped.count);
    const double seconds = interval_.elapsed().count();
    // At the slowest speeds, wait for a few generations so that the figure holds still.
    if (seconds < 0.5 || (generations_ < 4 && seconds < 4 && framesPerSecond_ > 0)) return;
    framesPerSecond_ = std::exchange(frames_, 0) / seconds;
    generationsPerSecond_ = std::exchange(generations_, 0) / seconds;
    interval_ = {};
}

}  // namespace lifescope
