#include "core/cells.hpp"
#include "core/text.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("a big integer takes and gives back every built-in one, and stops at their limits") {
    for (const std::int64_t value : {INT64_MIN, std::int64_t{-1}, std::int64_t{0}, INT64_MAX}) {
        CHECK(BigInteger(value).nearest<std::int64_t>() == value);
        CHECK(BigInteger(value).text() == std::to_string(value));
    }
    const BigInteger huge = BigInteger(UINT64_MAX) + 1;
    CHECK(huge == BigInteger::parse("018446744073709551616").value());
    CHECK(huge.nearest<std::uint64_t>() == UINT64_MAX);
    CHECK((-huge).nearest<std::uint64_t>() == 0);
    CHECK((-huge).nearest<int>() == INT32_MIN);
    CHECK(BigInteger::parse(std::string(400, '9'))->toDouble() == std::numeric_limits<double>::max());
    for (const char* text : {"", "-1", "1 2", "0x1"}) CHECK_FALSE(BigInteger::parse(text));
    CHECK(grouped(huge - 1) == "18,446,744,073,709,551,615");
    CHECK(grouped(huge * 1000) == "1.8446e22");
}

TEST_CASE("geometry is the same far out as near the origin") {
    const BigInteger far = BigInteger(1ULL << 63) * (1ULL << 63);
    Dice dice(1);
    for (int round = 0; round < 200; ++round) {
        const Rect near = dice.rectIn({-500, -500, 500, 500});
        const BigRect moved = BigRect(near).moved({-far, far});
        CHECK(narrowed(moved.coarsened({64, 8}).moved({far / 64, -far / 8})) == near.coarsened({64, 8}));
        CHECK(narrowed(torus(64, 32).wrapped(moved.corner())) == torus(64, 32).wrapped(near.corner()));
        CHECK_FALSE(Grid{}.bounds().contains(narrowed(moved.corner())));
    }
}

TEST_CASE("cells are shared, and a soup is expanded only on request") {
    const Cells tiles = glider();
    CHECK(Cells(tiles).expanded() == tiles.expanded());
    const Cells vast = SoupPatch{{1}, {1 << 30, 1 << 30}};
    CHECK(vast.memory() == Bytes{});
    CHECK(vast.bounds() == Rect::centred({1 << 30, 1 << 30}));
    CHECK(*Cells(SoupPatch{{1}, {9, 7}}).expanded() == Soup{1}.fill(Rect::centred({9, 7})));
}

TEST_CASE("counts are taken as people type them") {
    for (const char* text : {"1000000", " +1,000,000 ", "1e6", "1E+6", "0.1e7", "10^6", "1,000^2"})
        CHECK(parseCount(text) == 1'000'000);
    CHECK(parseCount("2^100").text() == "1267650600228229401496703205376");
    CHECK(parseCount("1^99999999999999999999") == 1);
    for (const char* text :
         {"", "-1", "1,5", ",100", "1,0000", "1.5", "1.25e1", "e6", "2^", "2^-1", "2^2^2", "1e1.0", "ten"})
        CHECK_SAYS(refusalOf([&] { parseCount(text); }), "not a whole number");
    for (const char* text : {"1e100001", "2^400000", "9^99999999999999999999", "1e99999999999999999999"})
        CHECK_SAYS(refusalOf([&] { parseCount(text); }), "limit of 100,000 digits");
}

}  // namespace
}  // namespace lifescope::testing
