#pragma once

#include <algorithm>

#include "platform/memory.hpp"

/// The limits on pattern files. docs/formats.md states them.
namespace lifescope::limits {

/// Any line but RLE's cells, which may be as long as they like; and all of a file's comments.
constexpr Bytes line = Bytes::mebibytes(8);

/// The longest rule that says nothing twice is under 200 letters.
constexpr std::size_t ruleLetters = 1000;
/// How many times a file may give its rule or its generation, either of which can take a millisecond to read.
constexpr int statements = 100;

/// A gzip file may unpack to this much text for the runs of cells (or nodes) it has given so far. So one
/// that swells with nothing in it is stopped at once, and a huge real pattern is not.
constexpr Bytes unpackedText(std::uint64_t runs) {
    return {Bytes::mebibytes(64).count + 64 * runs};
}

/// The cells that are copied at once.
constexpr Bytes clipboard = Bytes::mebibytes(16);

/// The cells of one pattern.
inline Bytes patternMemory() {
    return std::min(Bytes::mebibytes(4096), Bytes{machineMemory().count / 2});
}

}  // namespace lifescope::limits
