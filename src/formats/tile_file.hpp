#pragma once

#include <filesystem>

#include "core/pattern.hpp"
#include "core/progress.hpp"

/// A Pattern's tiles as they lie in memory: for a soup, a sixth the size of RLE and many times as quick.
/// docs/formats.md describes it. It is for kept drawings, and not for exchange.
namespace lifescope {

void writeTileFile(const std::filesystem::path& path, const Pattern& cells);
Pattern readTileFile(const std::filesystem::path& path, const Progress& progress);

}  // namespace lifescope
