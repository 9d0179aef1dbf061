#pragma once

#include <filesystem>

#include "viewer/drawing_offer.hpp"
#include "window/widgets.hpp"

namespace lifescope {

/// Picks a pattern file to open or to save.
class FileDialog {
public:
    enum class Purpose { open, save };

    void begin(Purpose purpose);
    void close() { purpose_.reset(); }
    [[nodiscard]] bool active() const { return purpose_.has_value(); }
    void show(Viewer& viewer);

private:
    struct Entry {
        bool isFile = false;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    void setName(std::string_view name);
    void showEntries(Viewer& viewer);
    void accept(Viewer& viewer);

    std::optional<Purpose> purpose_;
    std::filesystem::path folder_ = ".";
    std::vector<Entry> entries_;
    std::array<char, 4096> name_{};
    /// A file that is there already, which the user has been told of.
    std::filesystem::path warnedOf_;
    bool focusName_ = false;
};

/// Centred in the leftmost `width` of the window.
void showOffer(DrawingOffer& offer, float width);

/// While a stamp is held: buttons to flip, turn and drop it.
void showStampBar(const WidgetContext& context, ImVec2 bottomCentre);

}  // namespace lifescope
