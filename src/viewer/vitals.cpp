#include "viewer/vitals.hpp"

#include <algorithm>
#include <utility>

namespace lifescope {

void Vitals::examine(const Session& session, Urgency urgency) {
    const Session::Revision before = std::exchange(seen_, session.revision());
    if (seen_.worlds != before.worlds) counts_.clear();
    if (seen_.edits != before.edits) {
        settling_ = {};
        fingerprint_.reset();
    }
    // An engine that has been replaced may have taken its device with it.
    if (seen_.leaps != before.leaps) count_.reset();
    const auto ask = [&](Summary summary) {
        return Request{session.generation(), session.engine().summarise(summary)};
    };

    const bool urgent = urgency == Urgency::now || counts_.empty();
    if (count_ && count_->answer.ready()) takeCount();
    if (countedRevision_ != seen_.cells && (urgent || (!count_ && counting_.due()))) {
        count_ = ask(Summary::population);
        countedRevision_ = seen_.cells;
    }
    if (count_ && (urgent || count_->answer.ready())) takeCount();

    if (fingerprint_ && fingerprint_->answer.ready()) takeFingerprint();
    const auto appointment = settling_.appointment();
    const bool wanted = appointment ? session.generation() >= appointment
                                    : !fingerprint_ && seen_.cells != before.cells && hashing_.due() &&
                                          populationHasRecurred();
    if (wanted && session.grid().finite() && !settling_.period()) fingerprint_ = ask(Summary::fingerprint);
    // An appointment's outcome says where the next one is, so it cannot wait.
    if (fingerprint_ && (appointment || fingerprint_->answer.ready())) takeFingerprint();
}

void Vitals::takeFingerprint() {
    const Request request = *std::exchange(fingerprint_, std::nullopt);
    const auto [fingerprint, cost] = request.answer.await();
    hashing_.charge(cost);
    settling_.sample(request.generation, fingerprint);
}

bool Vitals::populationHasRecurred() const {
    return std::ranges::count(counts_, population(), &Count::population) > 1;
}

void Vitals::takeCount() {
    constexpr std::uint64_t fewestPoints = 256;
    const Request request = *std::exchange(count_, std::nullopt);
    const Generations generation = request.generation;
    const auto [population, cost] = request.answer.await();
    counting_.charge(cost);
    while (!counts_.empty() && counts_.back().generation >= generation) counts_.pop_back();
    counts_.push_back({generation, population});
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
