// For libFuzzer: any bytes are either refused, or read to a pattern that survives being saved and read again.

#include <cstdlib>

#include "formats/setup.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace lifescope;
    World world;
    try {
        // A few bytes may rightly ask for gigabytes, which would only slow the search.
        world = worldFrom(
            readPatternText({reinterpret_cast<const char*>(bytes), size}, "fuzz", Bytes::mebibytes(1)));
    } catch (const Refusal&) {
        return 0;
    }
    const World again = worldFrom(readPatternText(rleText(world), "saved"));
    if (again.cells != world.cells || again.grid != world.grid || again.rule != world.rule ||
        again.generation != world.generation)
        std::abort();
    return 0;
}
