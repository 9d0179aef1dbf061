#pragma once

#include "formats/pattern_file.hpp"

namespace lifescope {

/// A pattern built into the program from assets/patterns.
struct LibraryEntry {
    std::string_view group;
    /// What --pattern takes.
    std::string_view key;
    /// It has a name, its discoverer, and two comments: what it does, and what it is known for.
    PatternFile file;
};

/// In the order of assets/patterns/groups.tsv.
const std::vector<LibraryEntry>& patternLibrary();

/// By its key, or any object by its apgcode. Refuses an unknown name with the list of those known.
PatternFile builtInPattern(std::string_view name);

}  // namespace lifescope
