#include "core/cells.hpp"

#include "core/grid.hpp"
#include "core/refusal.hpp"

namespace lifescope {

Cells::Cells(Pattern tiles) {
    const Rect bounds = tiles.bounds();
    form_ = Tiles{std::make_shared<const Pattern>(std::move(tiles)), bounds};
}

Cells::Cells(Forest& forest, const Root& root) : form_(std::make_shared<const Tree>(forest, root)) {
    if (expandsWithin(Bytes::mebibytes(1))) *this = patternOf(tree()->forest(), tree()->root());
}

bool Cells::operator==(const Cells& other) const {
    if (soup() != nullptr || other.soup() != nullptr)
        return soup() != nullptr && other.soup() != nullptr && *soup() == *other.soup();
    if (tree() == nullptr && other.tree() == nullptr) return *expanded() == *other.expanded();
    Forest forest(std::max(digits(), other.digits()));
    return trimmed(forest, plantedIn(forest)) == trimmed(forest, other.plantedIn(forest));
}

const Tree* Cells::tree() const {
    const auto* shared = std::get_if<std::shared_ptr<const Tree>>(&form_);
    return shared != nullptr ? shared->get() : nullptr;
}

std::shared_ptr<const void> Cells::identity() const {
    if (tree() != nullptr) return std::get<std::shared_ptr<const Tree>>(form_);
    return expanded();
}

BigRect Cells::bounds() const {
    if (tree() != nullptr) return tree()->bounds();
    return soup() != nullptr ? Rect::centred(soup()->size) : std::get<Tiles>(form_).bounds;
}

Population Cells::population() const {
    return tree() != nullptr ? tree()->population() : expanded()->population();
}

Bytes Cells::memory() const {
    return soup() != nullptr ? Bytes{} : tree() != nullptr ? tree()->forest().memory() : expanded()->memory();
}

int Cells::digits() const {
    if (tree() != nullptr) return tree()->forest().digits();
    return soup() != nullptr ? 1 : std::max(expanded()->digits(), 1);
}

State Cells::highestState() const {
    return tree() != nullptr ? tree()->highestState() : expanded()->highestState();
}

bool Cells::expandsWithin(Bytes memory) const {
    return tree() == nullptr ||
           (BigRect(Grid{}.bounds()).contains(bounds()) && tree()->memoryAsTiles() <= memory.count);
}

void Cells::requireExpandsWithin(Bytes memory) const {
    if (!expandsWithin(memory))
        throw Refusal("the pattern {}; only an .mc file or the hashlife engine can hold it",
                      BigRect(Grid{}.bounds()).contains(bounds())
                          ? "is too large to be spelt out cell by cell"
                          : "reaches past 2^60 cells from the origin");
}

std::shared_ptr<const Pattern> Cells::expanded() const {
    if (const auto* tiles = std::get_if<Tiles>(&form_)) return tiles->pattern;
    if (soup() != nullptr)
        return std::make_shared<const Pattern>(soup()->soup.fill(Rect::centred(soup()->size)));
    requireExpandsWithin(Bytes::mebibytes(4096));
    return std::make_shared<const Pattern>(patternOf(tree()->forest(), tree()->root()));
}

Root Cells::plantedIn(Forest& forest) const {
    return tree() != nullptr ? planted(forest, tree()->forest(), tree()->root())
                             : planted(forest, *expanded());
}

}  // namespace lifescope
