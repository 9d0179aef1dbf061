// For libFuzzer: any bytes are either refused, or read to something that survives being written and read
// again.

#include <cstdlib>

#include "analysis/apgcode.hpp"
#include "formats/rule_text.hpp"
#include "formats/setup.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

void tryAsRule(std::string_view text) {
    RuleText read;
    if (failureOf([&] { read = parseRule(text); })) return;
    const Grid grid = read.grid.value_or(Grid{});
    const RuleText again = parseRule(ruleText(read.rule, grid));
    require(again.rule == read.rule && again.grid.value_or(Grid{}) == grid);
}

void requireKeptBy(void (*write)(Writing&, const World&), const World& world) {
    const World again =
        worldFrom(readPatternText(textFrom([&](Writing& out) { write(out, world); }), "what was saved"));
    require(again.cells == world.cells && again.grid == world.grid && again.rule == world.rule &&
            again.generation == world.generation);
}

/// Any cells can be spelt as if they were a still life.
void requireKeptByApgcode(const Pattern& cells) {
    static const Stepper stepper({}, Rule::Parity::even);
    static const Speller speller(stepper);
    const std::string code = speller.apgcodeOf(shapeOf(cells), {});
    require(speller.apgcodeOf(shapeOf(*readPatternText(code, "the code").cells.expanded()), {}) == code);
}

void tryAsPattern(std::string_view text) {
    // A few bytes may rightly ask for gigabytes, which would only slow the search.
    constexpr Bytes room = Bytes::mebibytes(1);
    World world;
    if (failureOf([&] { world = worldFrom(readPatternText(text, "fuzz", room)); })) return;
    requireKeptBy(writeMacrocell, world);
    if (world.cells.expandsWithin(room)) requireKeptBy(writeRle, world);
    if (!world.cells.empty() && world.cells.digits() == 1 &&
        BigRect(Rect::centred({256, 256})).contains(world.cells.bounds()))
        requireKeptByApgcode(*world.cells.expanded());
}

}  // namespace
}  // namespace lifescope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    lifescope::tryAsRule(text);
    lifescope::tryAsPattern(text);
    return 0;
}
