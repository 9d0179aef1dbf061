#include "formats/library.hpp"

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace lifescope {

const std::map<std::string, PatternFile, std::less<>>& patternLibrary() {
    static const auto library = [] {
        std::map<std::string, PatternFile, std::less<>> patterns;
        for (const auto& [name, content] : embedded::patterns())
            patterns.emplace(name.substr(0, name.rfind('.')), readPatternText(content, name));
        return patterns;
    }();
    return library;
}

const PatternFile& builtInPattern(std::string_view name) {
    const auto& library = patternLibrary();
    if (const auto known = library.find(folded(name)); known != library.end()) return known->second;
    std::string names;
    for (const auto& [other, file] : library) names += (names.empty() ? "" : ", ") + other;
    throw Refusal("there is no built-in pattern named {}; there are {}", excerpt(name), names);
}

}  // namespace lifescope
