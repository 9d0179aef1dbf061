#pragma once

#include <memory>
#include <variant>

#include "core/big_geometry.hpp"
#include "core/pattern.hpp"
#include "core/soup.hpp"

namespace lifescope {

/// A soup centred on the origin. On a finite grid its size is the grid's.
struct SoupPatch {
    Soup soup;
    Size size;

    bool operator==(const SoupPatch&) const = default;
};

/// Live cells as a value: immutable, and so cheap to copy and safe to share between threads. They are held in
/// whichever form they came in, so that a huge soup stays a seed until it is made where it will live.
class Cells {
public:
    Cells(Pattern tiles = {});
    Cells(const SoupPatch& soup) : form_(soup) {}

    /// Cells in different forms are never equal.
    bool operator==(const Cells& other) const;
    [[nodiscard]] bool empty() const { return bounds().empty(); }
    /// A rectangle around the live cells: the smallest, unless they are a soup.
    [[nodiscard]] BigRect bounds() const;
    [[nodiscard]] Population population() const;
    [[nodiscard]] Bytes memory() const;

    /// Null unless that is their form.
    [[nodiscard]] const SoupPatch* soup() const { return std::get_if<SoupPatch>(&form_); }
    /// The only way to the cells one by one. It is free if they are tiles already, and gives the same pointer
    /// for every copy of them.
    [[nodiscard]] std::shared_ptr<const Pattern> expanded() const;

private:
    struct Tiles {
        std::shared_ptr<const Pattern> pattern;
        Rect bounds;
    };

    std::variant<Tiles, SoupPatch> form_;
};

}  // namespace lifescope
