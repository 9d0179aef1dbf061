#include "engines/hashlife/hashlife_engine.hpp"

#include "core/memory.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"
#include "engines/patch_sowing.hpp"
#include "engines/simd/instruction_set.hpp"

namespace lifescope {

/// With more, the nodes could outgrow their numbers before any garbage was collected.
constexpr Bytes mostMemory = Bytes::mebibytes(32 << 10);

HashLifeEngine::HashLifeEngine(const Rule& rule, ThreadCount threads, Bytes memoryLimit)
    : Engine({}, rule),
      memoryLimit_(std::min(memoryLimit, mostMemory)),
      forest_(rule.digits()),
      leaves_(rule, threads) {}

std::string HashLifeEngine::device() const {
    return describeProcessor(leaves_.threads());
}

Bytes HashLifeEngine::memory() const {
    return {forest_.memory().count + futures_.memory().count + (painter_ ? painter_->memory().count : 0)};
}

BigInteger HashLifeEngine::underWay() const {
    constexpr int digits = 30;
    return exponent_ ? (BigInteger::of(futures_.progress() * (1 << digits)) << *exponent_) >> digits : 0;
}

HashLifeEngine::TileCounts HashLifeEngine::tileCounts() const {
    Counter counter(forest_, Counter::Unit::tiles);
    return {counter.count(root_.node, root_.level).toDouble(), static_cast<double>(counter.differentTiles())};
}

Rule::Parity HashLifeEngine::parityAt(const Generation& generation) const {
    return rule().flashes() ? generation.parity() : Rule::Parity::even;
}

int HashLifeEngine::exponentFor(const BigInteger& wanted) const {
    if (exponent_ && *exponent_ < wanted.bitWidth()) return *exponent_;
    // The short leaps come first, since most patterns grow.
    return std::min({wanted.trailingZeros(), longestAsked_, longestFitting_});
}

void HashLifeEngine::beginLeap(const BigInteger& wanted, const Generation& from) {
    const int exponent = exponentFor(wanted);
    // The middle of this has room for all that the cells can reach.
    start_ = padded(forest_, root_, std::max(root_.level, exponent + 1) + 2);
    futures_.begin({&start_.node, 1}, start_.level, {exponent, parityAt(from)});
    exponent_ = exponent;
}

Seconds HashLifeEngine::work(const BigInteger& wanted, Seconds budget, BigInteger& done) {
    const Stopwatch watch;
    if (exponent_ && BigInteger(1) << *exponent_ > wanted) replaceRoot(root_);
    try {
        while (done < wanted) {
            if (!makeRoom()) {
                const int tried = exponentFor(wanted - done);
                replaceRoot(root_);
                if (tried == 0) {
                    stoppedAt_ = std::max(stoppedAt_, generation() + done);
                    refuseForMemory(memoryLimit_);
                }
                longestFitting_ = tried / 2;
                collect(Futures::Keeping::cellsOnly);
            }
            if (!exponent_) beginLeap(wanted - done, generation() + done);
            futures_.work();
            if (!futures_.busy()) {
                const BigInteger length = BigInteger(1) << *exponent_;
                replaceRoot(trimmed(forest_, {futures_.futureOf(start_.node), start_.level - 1}));
                done = done + length;
            }
            if (watch.elapsed() >= budget) break;
        }
    } catch (...) {
        replaceRoot(root_);
        throw;
    }
    return watch.elapsed();
}

bool HashLifeEngine::makeRoom() {
    // A collection must free a fair share, or the next would follow at once. And to be saved, the cells are
    // copied.
    const auto isWithin = [&](std::uint64_t tenths) {
        return memory().count <= memoryLimit_.count / 10 * tenths;
    };
    if (isWithin(9) && memory() <= comfortable_) return true;
    // A show that runs for hours should not creep through all the memory, but hard work may have it.
    constexpr Seconds leisurely{30};
    if (isWithin(9) && std::exchange(sinceCollection_, {}).elapsed() < leisurely) {
        comfortable_ = {2 * memory().count};
        return true;
    }
    collect(Futures::Keeping::futures);
    comfortable_ = std::max(comfortable_, Bytes{2 * memory().count});
    if (isWithin(4)) return true;
    collect(Futures::Keeping::cellsOnly);
    // Where it stops depends on when it collects. Whoever goes back from there must be able to return.
    return isWithin(generation() < stoppedAt_ ? 8 : 4);
}

void HashLifeEngine::collect(Futures::Keeping keeping) {
    painter_.reset();
    std::array roots{root_.node, start_.node};
    futures_.collect(roots, keeping);
    root_.node = roots[0];
    start_.node = roots[1];
}

void HashLifeEngine::forget() {
    replaceRoot(root_);
    collect(Futures::Keeping::cellsOnly);
    cellMemory_ = memory();
}

void HashLifeEngine::releaseScratch() {
    if (memory().count > memoryLimit_.count / 2) forget();
}

void HashLifeEngine::replaceRoot(const Root& root) {
    futures_.abandon();
    exponent_.reset();
    start_ = {};
    root_ = root;
    if (root.node == Node::empty) longestFitting_ = Forest::highestLevel;
}

void HashLifeEngine::requireRoomFor(const Cells& cells) const {
    // A soup has nothing twice. Other cells may come to far less than they are now, and are refused in
    // stepping.
    const double soupBytes = cells.soup() != nullptr ? static_cast<double>(cells.soup()->size.area()) / 8 : 0;
    if (3 * soupBytes > static_cast<double>(memoryLimit_.count) ||
        (cells.tree() != nullptr && !couldStepFrom(cells)))
        refuseForMemory(memoryLimit_);
}

void HashLifeEngine::seed(const Soup& soup, Size patch) {
    requireRoomFor(SoupPatch{soup, patch});
    clear();
    apply(sown({soup, patch}, {leaves_.threads()}), Ink::live);
}

void HashLifeEngine::combine(const Root& cells, Ink ink) {
    replaceRoot(
        Combiner(forest_, ink == Ink::live ? Combiner::Way::either : Combiner::Way::firstOnly)(root_, cells));
}

void HashLifeEngine::paint(const Pattern& cells, Ink ink) {
    makeRoom();
    combine(planted(forest_, cells), ink);
}

void HashLifeEngine::apply(const Cells& cells, Ink ink) {
    makeRoom();
    combine(cells.plantedIn(forest_), ink);
}

Pattern HashLifeEngine::read(const Rect& region) {
    return patternOf(forest_, cropped(forest_, root_, region));
}

Cells HashLifeEngine::gather(const std::optional<BigRect>& region) {
    Cells cells(forest_, region ? cropped(forest_, root_, *region) : root_);
    if (!region) cellMemory_ = cells.memory();
    return cells;
}

TreePainter& HashLifeEngine::painter() {
    if (!painter_) painter_.emplace(forest_, leaves_, rule());
    return *painter_;
}

void HashLifeEngine::reduceFrom(const BigPoint& origin, const DensityPatch& patch, DensityImage& image) {
    makeRoom();
    painter().reduce(root_, parityAt(generation()), origin, patch, image);
}

ViewImage HashLifeEngine::render(const ViewRequest& request, Delivery /*delivery*/) {
    const Stopwatch watch;
    DensityImage image(request.size);
    for (const DensityPatch& patch : request.patches) reduceFrom(request.origin, patch, image);
    return {std::move(image), nullptr, Pending<Seconds>::of(watch.elapsed())};
}

}  // namespace lifescope
