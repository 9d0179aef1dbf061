#include "core/arrangement.hpp"

#include <array>
#include <map>
#include <random>
#include <set>

namespace lifescope {
namespace {

constexpr auto moore = static_cast<Square>(Neighbourhood::moore);

/// One orientation of each arrangement of up to four. Those of more are their negatives.
constexpr auto examples = std::to_array<std::pair<char, Square>>({
    {'c', 0b100'000'000}, {'e', 0b010'000'000},

    {'c', 0b101'000'000}, {'e', 0b010'100'000}, {'a', 0b110'000'000}, {'i', 0b000'101'000},
    {'k', 0b100'001'000}, {'n', 0b001'000'100},

    {'c', 0b101'000'100}, {'e', 0b010'101'000}, {'a', 0b110'100'000}, {'i', 0b111'000'000},
    {'k', 0b010'001'100}, {'n', 0b101'100'000}, {'j', 0b011'100'000}, {'q', 0b011'000'100},
    {'r', 0b100'101'000}, {'y', 0b100'001'100},

    {'c', 0b101'000'101}, {'e', 0b010'101'010}, {'a', 0b111'100'000}, {'i', 0b101'101'000},
    {'k', 0b110'001'100}, {'n', 0b111'000'100}, {'j', 0b010'101'100}, {'q', 0b011'001'100},
    {'r', 0b110'101'000}, {'y', 0b101'001'100}, {'t', 0b100'101'100}, {'w', 0b011'100'100},
    {'z', 0b001'101'100},
});

char letterOf(Square neighbours) {
    static const auto letters = [] {
        std::array<char, squareCount> all{};
        for (auto [letter, square] : examples) {
            for (int turn = 0; turn < 8; ++turn) {
                square = mirrored(square, turn % 2 == 0 ? Mirror::diagonal : Mirror::leftRight);
                all.at(square) = letter;
                if (std::popcount(square) < 4) all.at(moore & ~square) = letter;
            }
        }
        return all;
    }();
    return letters.at(neighbours);
}

}  // namespace

Arrangement arrangementOf(Square square, Neighbourhood shape) {
    square &= static_cast<Square>(shape);
    return {std::popcount(square), shape == Neighbourhood::moore ? letterOf(square) : '\0'};
}

std::string lettersFor(int count, Neighbourhood shape) {
    std::set<char> letters;
    for (const auto& [letter, square] : examples)
        if (shape == Neighbourhood::moore && std::popcount(square) == std::min(count, 8 - count))
            letters.insert(letter);
    return {letters.begin(), letters.end()};
}

std::optional<std::string> conditionsText(const Rule& rule, Square centre) {
    std::map<int, std::map<char, bool>> verdicts;
    for (Square square = 0; square < squareCount; ++square) {
        if ((square & centreCell) != centre) continue;
        const auto [count, letter] = arrangementOf(square, rule.shape);
        const bool lives = rule.table[square];
        if (verdicts[count].try_emplace(letter, lives).first->second != lives) return std::nullopt;
    }
    std::string text;
    for (const auto& [count, byLetter] : verdicts) {
        std::string kept;
        std::string dropped = "-";
        for (const auto& [letter, lives] : byLetter) (lives ? kept : dropped) += letter;
        if (kept.empty()) continue;
        text += std::to_string(count);
        if (dropped != "-") text += dropped.size() < kept.size() ? dropped : kept;
    }
    return text;
}

Rule mutated(const Rule& rule, std::uint64_t seed) {
    const bool hasNotation = conditionsText(rule, 0) && conditionsText(rule, centreCell);
    const auto alike = [&](Square one, Square other) {
        if (((one ^ other) & centreCell) != 0) return false;
        return hasNotation ? arrangementOf(one, rule.shape) == arrangementOf(other, rule.shape)
                           : ((one ^ other) & rule.neighbours()) == 0;
    };
    // Squares are picked evenly among the counts that decide most of a soup's fate.
    std::mt19937_64 random(seed);
    const auto count = static_cast<int>(2 + random() % 3);
    Square picked = 0;
    while (std::popcount(picked & rule.neighbours()) != count) picked = random() % squareCount;

    Rule mutant = rule;
    for (Square square = 0; square < squareCount; ++square)
        if (alike(square, picked)) mutant.table.flip(square);
    return mutant;
}

}  // namespace lifescope
