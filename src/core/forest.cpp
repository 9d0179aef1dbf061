#include "core/forest.hpp"

#include <bit>

#include "core/refusal.hpp"

namespace lifescope {
namespace {

/// So many look-ups go together: enough to keep the memory busy, and few enough that it is all still in the
/// cache.
constexpr std::size_t together = 48;

/// Both halves of the product, each of whose bits depends on most of the factors'.
std::uint64_t folded(std::uint64_t first, std::uint64_t second) {
    __extension__ const auto product = static_cast<unsigned __int128>(first) * second;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

std::uint64_t hashOfQuarters(const Quarters& quarters) {
    const auto [upper, lower] = std::bit_cast<std::array<std::uint64_t, 2>>(quarters);
    return folded(upper * 0xD6E8FEB86659FD93 + 0x243F6A8885A308D3,
                  lower * 0x9E3779B97F4A7C15 + 0x13198A2E03707344);
}

bool areSame(const Quarters& one, const Quarters& other) {
    return std::memcmp(&one, &other, sizeof one) == 0;
}

}  // namespace

std::uint32_t Forest::Index::likely(std::uint64_t hash) const {
    const std::uint32_t slot = *firstSlot(hash) ^ (static_cast<std::uint32_t>(hash) & ~mask_);
    return slot <= mask_ ? slot : 0;
}

std::uint32_t Forest::Index::find(std::uint64_t hash, std::uint32_t next, auto isIt) {
    const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~mask_;
    for (std::uint32_t slot = hash >> 32 & mask_;; slot = (slot + 1) & mask_) {
        if (slots_[slot] == 0) return slots_[slot] = tag | next, next;
        if (const std::uint32_t place = slots_[slot] ^ tag; place <= mask_ && isIt(place)) return place;
    }
}

void Forest::Index::makeRoom(std::size_t count, std::size_t more, auto hashOf) {
    if (2 * (count + more) <= slots_.size()) return;
    if (count + more > leafMark / 2) throw Refusal("the pattern is past the limit of 2^30 different squares");
    // A small table grows fourfold, since entering its places again costs more than the room.
    const std::size_t size = std::bit_ceil((count < 1 << 16 ? 4 : 2) * (count + more));
    clear();
    slots_.growTo(size);
    mask_ = size - 1;
    std::array<std::uint64_t, together> hashes{};
    for (std::size_t first = 1; first < count; first += together) {
        const std::size_t length = std::min(together, count - first);
        for (std::size_t index = 0; index < length; ++index)
            __builtin_prefetch(firstSlot(hashes[index] = hashOf(first + index)));
        for (std::size_t index = 0; index < length; ++index)
            find(hashes[index], first + index, [](std::uint32_t) { return false; });
    }
}

Forest::Forest(int digits) : digits_(digits) {
    branches_.growTo(1);
    rows_.growTo(rowsPerLeaf());
}

Bytes Forest::memory() const {
    constexpr std::size_t forIndex = 4 * sizeof(std::uint32_t);
    return {branchCount() * (sizeof(Quarters) + forIndex) + rows_.size() * sizeof(Row) +
            leafCount() * forIndex};
}

void Forest::makeRoomForBranches(std::size_t more) {
    branches_.makeRoomFor(more);
    branchIndex_.makeRoom(branchCount(), more,
                          [this](std::size_t place) { return hashOfQuarters(branches_[place]); });
}

inline Node Forest::branchWith(const Quarters& quarters, std::uint64_t hash) {
    const auto next = static_cast<std::uint32_t>(branchCount());
    const std::uint32_t place = branchIndex_.find(
        hash, next, [&](std::uint32_t other) { return areSame(branches_[other], quarters); });
    if (place == next) branches_.append(&quarters, 1);
    return Node{place};
}

Node Forest::join(Quarters quarters) {
    if (areSame(quarters, {})) return Node::empty;
    makeRoomForBranches(1);
    return branchWith(quarters, hashOfQuarters(quarters));
}

void Forest::joinAll(std::span<const Quarters> all, std::span<Node> branches, const void* table) {
    makeRoomForBranches(all.size());
    std::array<std::uint64_t, together> hashes;
    std::array<std::uint32_t, together> places;
    for (std::size_t next = 0; next < all.size();) {
        // Whether a square is empty cannot be predicted, so the empty ones are left out without a branch.
        std::size_t count = 0;
        for (; next < all.size() && count < together; ++next) {
            branches[next] = Node::empty;
            places[count] = next;
            __builtin_prefetch(branchIndex_.firstSlot(hashes[count] = hashOfQuarters(all[next])));
            count += areSame(all[next], {}) ? 0 : 1;
        }
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint32_t place = branchIndex_.likely(hashes[index]);
            __builtin_prefetch(&branches_[place]);
            if (table != nullptr) __builtin_prefetch(static_cast<const std::uint64_t*>(table) + place);
        }
        for (std::size_t index = 0; index < count; ++index)
            branches[places[index]] = branchWith(all[places[index]], hashes[index]);
    }
}

/// 0 just if the rows are empty.
std::uint64_t Forest::hashOf(const Row* rows) const {
    std::uint64_t hash = 0;
    std::uint64_t any = 0;
    std::uint64_t key = 0x243F6A8885A308D3;
    for (int row = 0; row < rowsPerLeaf(); row += 4, key += 0x9E3779B97F4A7C15) {
        std::array<std::uint64_t, 2> words{};
        std::memcpy(words.data(), rows + row, sizeof words);
        hash += folded(words[0] ^ key, words[1] ^ std::rotl(key, 23));
        any |= words[0] | words[1];
    }
    return any == 0 ? 0 : folded(hash, 0xD6E8FEB86659FD93) | 1;
}

Node Forest::leafOf(const Row* rows) {
    Node leaf{};
    leavesOf(rows, {&leaf, 1});
    return leaf;
}

void Forest::leavesOf(const Row* rows, std::span<Node> leaves) {
    const std::size_t length = rowsPerLeaf();
    auto next = static_cast<std::uint32_t>(leafCount());
    rows_.makeRoomFor(leaves.size() * length);
    leafIndex_.makeRoom(next, leaves.size(),
                        [&](std::size_t place) { return hashOf(&rows_[place * length]); });
    std::array<std::uint64_t, together> hashes;
    for (std::size_t first = 0; first < leaves.size(); first += together, rows += together * length) {
        const std::size_t count = std::min(together, leaves.size() - first);
        for (std::size_t index = 0; index < count; ++index)
            __builtin_prefetch(leafIndex_.firstSlot(hashes[index] = hashOf(rows + index * length)));
        for (std::size_t index = 0; index < count; ++index)
            for (const int row : {0, leafSide / 2, leafSide - 1})
                __builtin_prefetch(&rows_[leafIndex_.likely(hashes[index]) * length + row]);
        for (std::size_t index = 0; index < count; ++index) {
            const Row* own = rows + index * length;
            const auto isIt = [&](std::uint32_t other) {
                return std::equal(own, own + length, &rows_[other * length]);
            };
            const std::uint32_t place = hashes[index] == 0 ? 0 : leafIndex_.find(hashes[index], next, isIt);
            if (place == next) rows_.append(own, length), ++next;
            leaves[first + index] = place == 0 ? Node::empty : Node{leafMark | place};
        }
    }
}

Forest Forest::extract(Node& node) const {
    Forest copy(digits_);
    NodeTable<Node> copies;
    const auto copyOf = [&](const auto& self, Node original) -> Node {
        Node& known = copies[original];
        if (known != Node::empty || original == Node::empty) return known;
        if (isLeaf(original)) {
            known = Node{leafMark | static_cast<std::uint32_t>(copy.leafCount())};
            copy.rows_.makeRoomFor(rowsPerLeaf());
            copy.rows_.append(rowsOf(original), rowsPerLeaf());
            return known;
        }
        Quarters quarters = quartersOf(original);
        for (Node& quarter : quarters) quarter = self(self, quarter);
        known = Node{static_cast<std::uint32_t>(copy.branchCount())};
        copy.branches_.makeRoomFor(1);
        copy.branches_.append(&quarters, 1);
        return known;
    };
    node = copyOf(copyOf, node);
    return copy;
}

Forest::Survivors::Survivors(const Forest& forest)
    : words_{std::vector<Word>(forest.branchCount() / 64 + 1),
             std::vector<Word>(forest.leafCount() / 64 + 1)} {
    for (auto& words : words_) words[0].bits = 1;
}

Node Forest::Survivors::renumbered(Node node) const {
    const Word& word = wordOf(node);
    return Node{(isLeaf(node) ? leafMark : 0) |
                (word.before + std::popcount(word.bits & lowBits(indexOf(node) % 64)))};
}

void Forest::keepOnly(Survivors& survivors) {
    for (auto& words : survivors.words_)
        for (std::uint32_t count = 0; Survivors::Word & word : words)
            count = (word.before = count) + std::popcount(word.bits);

    std::size_t kept = 0;
    for (std::uint32_t place = 0; place < branchCount(); ++place) {
        if (!survivors.has(Node{place})) continue;
        Quarters quarters = branches_[place];
        for (Node& quarter : quarters) quarter = survivors.renumbered(quarter);
        branches_[kept++] = quarters;
    }
    branches_.shrinkTo(kept);

    kept = 0;
    for (std::uint32_t place = 0; place < leafCount(); ++place)
        if (survivors.has(Node{leafMark | place}))
            std::memmove(&rows_[kept++ * rowsPerLeaf()], rowsOf(Node{place}), rowsPerLeaf() * sizeof(Row));
    rows_.shrinkTo(kept * rowsPerLeaf());
    branchIndex_.clear();
    leafIndex_.clear();
}

}  // namespace lifescope
