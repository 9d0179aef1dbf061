#pragma once

#include "core/engine.hpp"
#include "engines/hashlife/tree_painter.hpp"

namespace lifescope {

/// The infinite plane as a tree (core/forest.hpp), stepped in leaps of a power of two (futures.hpp). What it
/// has learnt stays through edits and through being cleared, until the memory is wanted.
class HashLifeEngine final : public Engine {
public:
    /// Near `memoryLimit` it forgets, and goes more slowly. It refuses only if one generation cannot fit.
    HashLifeEngine(const Rule& rule, ThreadCount threads, Bytes memoryLimit);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::hashlife; }
    [[nodiscard]] std::string device() const override;
    [[nodiscard]] Bytes memory() const override;
    [[nodiscard]] Bytes memoryToRead() const override { return cellMemory_; }
    [[nodiscard]] BigInteger underWay() const override;

    void releaseScratch() override;
    void requireRoomFor(const Cells& cells) const override;
    [[nodiscard]] bool couldStepFrom(const Cells& cells) const override {
        return 2 * cells.memory().count <= memoryLimit_.count;
    }
    void clear() override { replaceRoot({}); }
    void seed(const Soup& soup, Size patch) override;
    void paint(const Pattern& cells, Ink ink) override;
    void apply(const Cells& cells, Ink ink) override;
    Pattern read(const Rect& region) override;
    Cells gather(const std::optional<BigRect>& region) override;
    Population population() override { return painter().population(root_); }
    BigRect extent() override { return boundsOf(forest_, root_); }
    void reduce(const DensityPatch& patch, DensityImage& image) override { reduceFrom({}, patch, image); }
    ViewImage render(const ViewRequest& request, Delivery delivery) override;

    /// Of the 64x64 squares that have any cells.
    struct TileCounts {
        double all = 0;
        double different = 0;
    };
    [[nodiscard]] TileCounts tileCounts() const;
    /// Keeps to leaps of at most 2^exponent from the next one on, so that it is sooner seen to have got
    /// somewhere.
    void limitLeaps(int exponent) { longestAsked_ = exponent; }
    /// The length of the one that is under way, or that would come first.
    [[nodiscard]] BigInteger nextLeap(const BigInteger& wanted) const {
        return BigInteger(1) << exponentFor(wanted);
    }
    /// Gives back all the memory that the cells do not need.
    void forget();

private:
    void reduceFrom(const BigPoint& origin, const DensityPatch& patch, DensityImage& image);
    Seconds work(const BigInteger& wanted, Seconds budget, BigInteger& done) override;
    [[nodiscard]] int exponentFor(const BigInteger& wanted) const;
    void beginLeap(const BigInteger& wanted, const Generation& from);
    void replaceRoot(const Root& root);
    void combine(const Root& cells, Ink ink);
    [[nodiscard]] Rule::Parity parityAt(const Generation& generation) const;
    TreePainter& painter();
    /// Collects garbage if that is due. Returns whether there is then room to go on.
    bool makeRoom();
    void collect(Futures::Keeping keeping);

    Bytes memoryLimit_;
    Forest forest_;
    LeafStepper leaves_;
    Futures futures_{forest_, leaves_};
    std::optional<TreePainter> painter_;
    Root root_;
    /// The leap that is under way: its exponent, and the cells with room around them.
    std::optional<int> exponent_;
    Root start_;
    int longestAsked_ = Forest::highestLevel;
    /// Long leaps hold more at once, so this comes down when one has not fitted.
    int longestFitting_ = Forest::highestLevel;
    /// Where it last stopped for want of memory.
    Generation stoppedAt_;
    /// It is collected at this size, if the limit is not lower.
    Bytes comfortable_ = Bytes::mebibytes(1024);
    Stopwatch sinceCollection_;
    /// What the cells alone took, when that was last known.
    Bytes cellMemory_;
};

}  // namespace lifescope
