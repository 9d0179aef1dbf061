#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/buffer.hpp"
#include "core/state_word.hpp"
#include "core/units.hpp"

namespace lifescope {

/// A square of cells in a Forest, 2^level a side. Empty space is the same node at every level.
enum class Node : std::uint32_t { empty };

/// North-west, north-east, south-west and south-east.
using Quarters = std::array<Node, 4>;

/// Quadtrees in which equal squares are one node, so that a node's number stands for its cells.
///
/// All that is done with them waits on memory. So a branch is only its four numbers, with whatever else is
/// known of it kept apart (NodeTable); leaves are large, which spares the levels that would have the most
/// nodes; and many nodes can be looked up together, with their cache misses overlapping.
class Forest {
public:
    static constexpr int leafLevel = 5;
    static constexpr int leafSide = 1 << leafLevel;
    /// Trees are walked by recursion.
    static constexpr int highestLevel = 4000;
    /// Bit 0 is the leftmost cell. A leaf has all its rows for each digit in turn.
    using Row = std::uint32_t;
    using Leaf = std::array<Row, mostDigits * leafSide>;

    explicit Forest(int digits);

    static constexpr bool isLeaf(Node node) { return static_cast<std::uint32_t>(node) >= leafMark; }
    /// Its place among the leaves, or among the branches. Both count from the empty node.
    static constexpr std::uint32_t indexOf(Node node) { return static_cast<std::uint32_t>(node) % leafMark; }

    [[nodiscard]] int digits() const { return digits_; }
    [[nodiscard]] int rowsPerLeaf() const { return digits_ * leafSide; }
    [[nodiscard]] std::size_t branchCount() const { return branches_.size(); }
    [[nodiscard]] std::size_t leafCount() const { return rows_.size() / rowsPerLeaf(); }
    /// With its indexes at their emptiest.
    [[nodiscard]] Bytes memory() const;

    /// Adding a node may move these.
    [[nodiscard]] const Quarters& quartersOf(Node branch) const { return branches_[indexOf(branch)]; }
    [[nodiscard]] const Row* rowsOf(Node leaf) const {
        return &rows_[std::size_t{indexOf(leaf)} * rowsPerLeaf()];
    }
    /// They fill a word.
    [[nodiscard]] StateWord twoRowsOf(Node leaf, int first) const {
        StateWord word{.count = digits_};
        for (int digit = 0; digit < digits_; ++digit)
            std::memcpy(&word.digits[digit], rowsOf(leaf) + digit * leafSide + first, sizeof(RowBits));
        return word;
    }

    Node join(Quarters quarters);
    /// If the caller will then want them, from a table with eight bytes for each branch, those are fetched
    /// meanwhile.
    void joinAll(std::span<const Quarters> all, std::span<Node> branches, const void* table = nullptr);
    Node leafOf(const Row* rows);
    /// The rows are those of one leaf after another.
    void leavesOf(const Row* rows, std::span<Node> leaves);

    /// Makes `node` the same cells in a forest of their own, which can only be read.
    [[nodiscard]] Forest extract(Node& node) const;

    /// Which nodes are to outlive a collection, and then what their numbers have become.
    class Survivors {
    public:
        explicit Survivors(const Forest& forest);

        [[nodiscard]] bool has(Node node) const { return (wordOf(node).bits >> indexOf(node) % 64 & 1) != 0; }
        /// Its quarters must be added too.
        void add(Node node) {
            words_[isLeaf(node) ? 1 : 0][indexOf(node) / 64].bits |= RowBits{1} << indexOf(node) % 64;
        }
        [[nodiscard]] Node renumbered(Node node) const;

    private:
        friend class Forest;
        struct Word {
            RowBits bits = 0;
            std::uint32_t before = 0;
        };

        [[nodiscard]] const Word& wordOf(Node node) const {
            return words_[isLeaf(node) ? 1 : 0][indexOf(node) / 64];
        }

        std::array<std::vector<Word>, 2> words_;
    };
    /// The survivors close up, and keep their order.
    void keepOnly(Survivors& survivors);

private:
    static constexpr std::uint32_t leafMark = 1U << 31;

    /// An open table of places among the branches or the leaves. A place needs only as many bits as the
    /// table's size, and the rest of its slot has more of the hash; so a slot that is wrong is seldom
    /// followed.
    class Index {
    public:
        /// For places from 1 to `count` - 1, whose hashes it may ask for; and `more` to come.
        void makeRoom(std::size_t count, std::size_t more, auto hashOf);
        void clear() { slots_ = {}; }
        [[nodiscard]] const std::uint32_t* firstSlot(std::uint64_t hash) const {
            return &slots_[hash >> 32 & mask_];
        }
        /// The first place that may be it, or 0.
        [[nodiscard]] std::uint32_t likely(std::uint64_t hash) const;
        /// The place for which isIt(place); or else `next`, which is then entered.
        std::uint32_t find(std::uint64_t hash, std::uint32_t next, auto isIt);

    private:
        Buffer<std::uint32_t> slots_;
        std::uint32_t mask_ = 0;
    };

    [[nodiscard]] std::uint64_t hashOf(const Row* rows) const;
    void makeRoomForBranches(std::size_t more);
    Node branchWith(const Quarters& quarters, std::uint64_t hash);

    int digits_;
    Buffer<Quarters> branches_;
    Buffer<Row> rows_;
    Index branchIndex_;
    Index leafIndex_;
};

/// Something known of some of a forest's nodes. It starts as 0, and takes memory only near those that have
/// it.
template <class Value>
class NodeTable {
public:
    /// It stays where it is.
    Value& operator[](Node node) {
        auto& pages = pages_[Forest::isLeaf(node) ? 1 : 0];
        const std::size_t page = Forest::indexOf(node) / pageSize;
        if (page >= pages.size()) pages.resize(2 * page + 1);
        if (!pages[page]) pages[page] = std::make_unique<Page>(), memory_.count += sizeof(Page);
        return (*pages[page])[Forest::indexOf(node) % pageSize];
    }
    [[nodiscard]] Bytes memory() const { return memory_; }

private:
    static constexpr std::size_t pageSize = 256;
    using Page = std::array<Value, pageSize>;

    std::array<std::vector<std::unique_ptr<Page>>, 2> pages_;
    Bytes memory_;
};

}  // namespace lifescope
