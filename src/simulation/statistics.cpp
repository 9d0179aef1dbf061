#include "simulation/statistics.hpp"

#include <algorithm>
#include <utility>

namespace lifescope {

using Patience = Engine::Patience;

void Statistics::examine(Engine& engine, const Revision& revision, Urgency urgency) {
    const Revision before = std::exchange(seen_, revision);
    if (seen_.worlds != before.worlds) counts_ = std::make_shared<Counts>();

    const bool urgent = urgency == Urgency::now || counts_->empty();
    takeCount(engine, Patience::none);
    if (countedRevision_ != seen_.cells &&
        (urgent || (!engine.asked(Summary::population) && counting_.due()))) {
        engine.ask(Summary::population);
        countedRevision_ = seen_.cells;
    }
    takeCount(engine, urgent ? Patience::unlimited : Patience::none);
}

void Statistics::takeCount(Engine& engine, Patience patience) {
    const auto answer = engine.answer(Summary::population, patience);
    if (!answer) return;
    const Stopwatch watch;
    const Generation& generation = answer->generation;

    // Once there are twice as many as this, they are thinned to an even spacing.
    constexpr std::size_t fewestPoints = 256;
    const BigInteger spacing = counts_->size() < 2 * fewestPoints
                                   ? 0
                                   : (generation - counts_->front().generation) / fewestPoints + 1;
    Counts kept;
    kept.reserve(counts_->size() + 1);
    for (const PopulationCount& count : *counts_)
        if (count.generation < generation &&
            (spacing == 0 || kept.empty() || count.generation - kept.back().generation >= spacing))
            kept.push_back(count);
    kept.push_back({generation, answer->value});
    counts_ = std::make_shared<const Counts>(std::move(kept));
    counting_.charge(answer->cost + watch.elapsed());
}

}  // namespace lifescope
