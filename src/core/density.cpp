#include "core/density.hpp"

namespace lifescope {

void showStates(const Rule& rule, const StateWord& cells, std::span<Densities> densities) {
    static_assert(std::endian::native == std::endian::little && sizeof(Densities) == 2);
    const RowBits live = liveAndAccented(rule.hasMarks(), cells.digits[0], cells.occupied(1))[0];
    // Four cells at a time. Multiplying copies their bits to places 15 apart; the mask keeps one of each
    // copy.
    const auto spread = [](RowBits bits) {
        return (bits & 0xF) * 0x0000'2000'4000'8001 & 0x0001'0001'0001'0001;
    };
    std::array<std::uint64_t, cellsPerWord / 4> fours{};
    for (int four = 0; four < std::ssize(fours); ++four) {
        fours[four] = 255 * spread(live >> 4 * four);
        for (int digit = 0; digit < cells.count; ++digit)
            fours[four] |= spread(cells.digits[digit] >> 4 * four) << (8 + digit);
    }
    const auto all = std::bit_cast<std::array<Densities, cellsPerWord>>(fours);
    std::copy_n(all.begin(), std::min(densities.size(), all.size()), densities.begin());
}

}  // namespace lifescope
