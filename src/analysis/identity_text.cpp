#include "analysis/identity.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

namespace lifescope {
namespace {

std::string cellsText(std::uint64_t count) {
    return fmt::format("{} cell{}", grouped(count), count == 1 ? "" : "s");
}

/// The commonest first, as in "8 block, 6 glider".
std::string listOf(const Census& census) {
    constexpr std::ptrdiff_t mostListed = 8;
    constexpr std::size_t longestCode = 40;
    std::string list;
    for (auto species = census.species.rbegin(); species != census.species.rend(); ++species) {
        if (species - census.species.rbegin() == mostListed) return list + " and more";
        const std::string_view code = species->apgcode;
        list += fmt::format("{}{} x{}", list.empty() ? "" : ", ",
                            !species->name.empty()       ? species->name
                            : code.size() <= longestCode ? code
                                                         : code.substr(0, code.find('_')),
                            grouped(species->sightings.size()));
    }
    return list;
}

}  // namespace

std::string Identity::behaviour() const {
    if (kind == Kind::transient)
        return fmt::format("{} at generation {}", ash.species.empty() ? "dies" : "settles",
                           grouped(generations));
    if (kind == Kind::unknown)
        return generations == 0
                   ? "unknown: it has too many cells to be followed"
                   : fmt::format("unknown: it has not repeated, settled or grown steadily in {} generations",
                                 grouped(generations));
    std::string words(nameIn(identityKindNames, kind));
    if (!speed.empty()) words += ", " + speed;
    if (recurrence && kind != Kind::stillLife)
        words += fmt::format(", period {}", grouped(recurrence->period));
    return words;
}

std::string Identity::text() const {
    if (kind == Kind::empty) return behaviour();
    std::string words = fmt::format("{}{}{}", name, name.empty() ? "" : ": ", behaviour());
    if (!speed.empty()) words += fmt::format(", moves ({}, {})", recurrence->shift.x, recurrence->shift.y);
    if (growth) words += fmt::format(", gains {:.6g} cells a period", *growth);
    if (!ash.species.empty()) words += (kind == Kind::transient ? ", as " : " of ") + listOf(ash);
    const Size size = box.value_or(bounds.size());
    words += fmt::format("\n{}, box {}x{}", cellsText(population), size.width, size.height);
    if (heat && kind != Kind::stillLife) words += fmt::format(", heat {:.4g}", *heat);
    return apgcode.empty() ? words : words + ", " + apgcode;
}

}  // namespace lifescope
