#include "core/cells.hpp"

namespace lifescope {

Cells::Cells(Pattern tiles) {
    const Rect bounds = tiles.bounds();
    form_ = Tiles{std::make_shared<const Pattern>(std::move(tiles)), bounds};
}

bool Cells::operator==(const Cells& other) const {
    if (soup() == nullptr && other.soup() == nullptr) return *expanded() == *other.expanded();
    return soup() != nullptr && other.soup() != nullptr && *soup() == *other.soup();
}

BigRect Cells::bounds() const {
    return soup() != nullptr ? Rect::centred(soup()->size) : std::get<Tiles>(form_).bounds;
}

Population Cells::population() const {
    return expanded()->population();
}

Bytes Cells::memory() const {
    return soup() != nullptr ? Bytes{} : expanded()->memory();
}

std::shared_ptr<const Pattern> Cells::expanded() const {
    if (soup() == nullptr) return std::get<Tiles>(form_).pattern;
    return std::make_shared<const Pattern>(soup()->soup.fill(Rect::centred(soup()->size)));
}

}  // namespace lifescope
