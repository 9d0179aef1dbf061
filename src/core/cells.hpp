#pragma once

#include <memory>
#include <variant>

#include "core/soup.hpp"
#include "core/tree.hpp"

namespace lifescope {

/// A soup centred on the origin. On a finite grid its size is the grid's.
struct SoupPatch {
    Soup soup;
    Size size;

    bool operator==(const SoupPatch&) const = default;
};

/// Live cells as a value: immutable, and so cheap to copy and safe to share between threads. They are held in
/// whichever form they came in, so that a huge soup stays a seed until it is made where it will live, and a
/// tree is not expanded unless it must be.
class Cells {
public:
    Cells(Pattern tiles = {});
    Cells(const SoupPatch& soup) : form_(soup) {}
    /// Copies a tree out of its forest. A small one near the origin becomes tiles.
    Cells(Forest& forest, const Root& root);

    /// A soup equals only the same soup.
    bool operator==(const Cells& other) const;
    [[nodiscard]] bool empty() const { return bounds().empty(); }
    /// A rectangle around the live cells: the smallest, unless they are a soup.
    [[nodiscard]] BigRect bounds() const;
    [[nodiscard]] Population population() const;
    [[nodiscard]] Bytes memory() const;
    /// Enough for their states.
    [[nodiscard]] int digits() const;
    [[nodiscard]] State highestState() const;

    /// Null unless that is their form.
    [[nodiscard]] const SoupPatch* soup() const { return std::get_if<SoupPatch>(&form_); }
    [[nodiscard]] const Tree* tree() const;
    /// The same for every copy of these tiles or this tree, and for nothing else while it is held.
    [[nodiscard]] std::shared_ptr<const void> identity() const;

    /// Whether they could be tiles, with no more memory than this unless they are already.
    [[nodiscard]] bool expandsWithin(Bytes memory) const;
    /// Refuses otherwise.
    void requireExpandsWithin(Bytes memory) const;
    /// The only way to the cells one by one. It is free if they are tiles already. It refuses a vast tree.
    [[nodiscard]] std::shared_ptr<const Pattern> expanded() const;
    /// The forest must have the digits for them.
    [[nodiscard]] Root plantedIn(Forest& forest) const;

private:
    struct Tiles {
        std::shared_ptr<const Pattern> pattern;
        Rect bounds;
    };

    std::variant<Tiles, SoupPatch, std::shared_ptr<const Tree>> form_;
};

}  // namespace lifescope
