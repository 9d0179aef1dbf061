#include "window/overlays.hpp"

#include <glm/common.hpp>

namespace lifescope {
namespace {

/// Held near the screen, where a float is exact.
ImVec2 onScreen(const Camera& camera, const BigPoint& cell) {
    const Pixels place = glm::clamp(camera.pixelOf({cell}), -1e6, 1e6) / pixelsPerUnit();
    return {static_cast<float>(place.x), static_cast<float>(place.y)};
}

void outline(const Camera& camera, const BigRect& cells, Colour colour, float fill) {
    std::array corners{onScreen(camera, cells.corner()), onScreen(camera, {cells.right, cells.top}),
                       onScreen(camera, {cells.right, cells.bottom}),
                       onScreen(camera, {cells.left, cells.bottom})};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddConvexPolyFilled(corners.data(), corners.size(), packed(colour, fill));
    // Just outside, and on the middle of the pixels.
    for (int corner = 0; corner < 4; ++corner) {
        corners.at(corner).x += corner == 0 || corner == 3 ? -0.5F : 0.5F;
        corners.at(corner).y += corner < 2 ? -0.5F : 0.5F;
    }
    list.AddQuad(corners[0], corners[1], corners[2], corners[3], packed(colour, 0.9F));
}

}  // namespace

void showEditing(Viewer& viewer) {
    const Camera& camera = viewer.camera();
    const Theme& theme = viewer.options().look.theme;
    if (const auto& region = viewer.selection().region()) outline(camera, *region, theme.text, 0.14F);
    if (const auto found = viewer.findings().highlight(viewer.frame().generation))
        outline(camera, *found, theme.active, 0.05F);
    if (viewer.hand().stamp().empty() || ImGui::GetIO().WantCaptureMouse) return;

    const auto draw = [&](const Cells& cells, const BigPoint& origin, Colour colour, float opacity) {
        // More would cost more than the frame, so a huge stamp shows only its outline.
        constexpr std::size_t mostTiles = 2048;
        constexpr std::uint64_t mostCells = 60'000;
        if (cells.tree() != nullptr || cells.expanded()->tiles().size() > mostTiles ||
            cells.population() > mostCells)
            return;
        drawCells(*ImGui::GetBackgroundDrawList(), *cells.expanded(), onScreen(camera, origin),
                  static_cast<float>(camera.view().zoom.pixelsPerCell() / pixelsPerUnit()), camera.lattice(),
                  [&](State state) {
                      return packed(colour, viewer.frame().rule.isLive(state) ? opacity : 0.4F * opacity);
                  });
    };
    if (const auto& trial = viewer.frame().trial) {
        const Colour colour =
            trial->forecast.verdict == Forecast::Verdict::changed ? troubleColour : theme.active;
        draw(trial->forecast.paths, trial->stamp.at, colour, 0.09F);
        draw(trial->forecast.future, trial->stamp.at, colour, 0.36F);
    }
    const command::Stamp stamp = viewer.hand().stampFor(viewer.pointer().cell());
    outline(camera, stamp.cells.bounds().moved(stamp.at), theme.text, 0.1F);
    draw(stamp.cells, stamp.at, theme.text, 0.8F);
}

}  // namespace lifescope
