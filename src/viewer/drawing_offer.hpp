#pragma once

#include "viewer/viewer.hpp"

namespace lifescope {

/// Offers the drawings that earlier runs kept, the latest first.
class DrawingOffer {
public:
    explicit DrawingOffer(Viewer& viewer);

    [[nodiscard]] std::size_t count() const { return paths_.size(); }
    /// As in "A drawing from an earlier run was never saved."
    [[nodiscard]] std::string text() const;

    /// It stays kept until it is saved. The offer ends, unless it is refused.
    void restoreLatest();
    void discardLatest();
    /// They will be offered again next time.
    void decline() { paths_.clear(); }

private:
    Viewer& viewer_;
    std::vector<std::filesystem::path> paths_;
};

}  // namespace lifescope
