#include "simulation/checkpoints.hpp"

#include <algorithm>

namespace lifescope {

Bytes Checkpoints::memory() const {
    Bytes total;
    for (const Checkpoint& checkpoint : all_) total.count += checkpoint.cells.memory().count;
    return total;
}

const Checkpoints::Checkpoint* Checkpoints::latest(const Change::Link& change,
                                                   const Generation& limit) const {
    const Checkpoint* best = nullptr;
    for (const Checkpoint& checkpoint : all_) {
        const bool its = !checkpoint.change.owner_before(change) && !change.owner_before(checkpoint.change);
        if (its && checkpoint.generation <= limit &&
            (best == nullptr || checkpoint.generation > best->generation))
            best = &checkpoint;
    }
    return best;
}

void Checkpoints::add(const Change::Link& change, const Generation& generation, Cells cells) {
    const World& origin = *change->origin;
    all_.push_back(
        {change, generation, std::move(cells), &origin, (generation - origin.generation).toDouble()});
}

// The gap that its loss would leave, as a share of the time since that gap began. Dropping the least keeps
// the spacing in proportion to the time since, so that going anywhere costs a small share of that.
double Checkpoints::worthOf(const Checkpoint& checkpoint, const World& present) const {
    if (checkpoint.change.expired()) return -1;
    double before = 0;
    double after = std::numeric_limits<double>::max();
    double newest = checkpoint.age;
    for (const Checkpoint& other : all_) {
        if (&other == &checkpoint || other.origin != checkpoint.origin) continue;
        if (other.age <= checkpoint.age) before = std::max(before, other.age);
        if (other.age >= checkpoint.age) after = std::min(after, other.age);
        newest = std::max(newest, other.age);
    }
    const double share = (std::min(after, newest) - before) / (newest - before + 1);
    // Other worlds can be reached only by undoing.
    return checkpoint.origin == &present ? share : share / 32;
}

void Checkpoints::dropOne(const World& present) {
    // The last to be made is kept for as long as there is another, since it may have been for a step back.
    std::vector<double> worths(std::max<std::size_t>(all_.size() - 1, 1));
    for (std::size_t index = 0; index < worths.size(); ++index) worths[index] = worthOf(all_[index], present);
    all_.erase(all_.begin() + (std::ranges::min_element(worths) - worths.begin()));
}

void Checkpoints::dropAllOf(const World& origin) {
    std::erase_if(all_, [&](const Checkpoint& checkpoint) { return checkpoint.origin == &origin; });
}

}  // namespace lifescope
