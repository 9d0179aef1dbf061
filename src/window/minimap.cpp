#include "window/minimap.hpp"

#include <glm/common.hpp>

namespace lifescope {

void Minimap::request(Viewer& viewer, const BigRect& whole) {
    if (cost_ && cost_->ready()) throttle_.charge(std::exchange(cost_, std::nullopt)->await());
    if (painted_ && viewer.playback().running() && (cost_ || !throttle_.due())) return;
    const double longest = std::round(em(9) * pixelsPerUnit());
    const Lattice& lattice = viewer.camera().lattice();
    const Pixels shape = glm::max(vectorOf(lattice.spanOf(whole.size())), 1.0);
    const Pixels pixels = glm::round(glm::max(shape * longest / std::max(shape.x, shape.y), longest / 4));
    Camera camera(viewer.frame().grid,
                  {static_cast<Coordinate>(pixels.x), static_cast<Coordinate>(pixels.y)});
    camera.setLattice(lattice);
    camera.jumpTo(camera.framing(whole, Rounding::none));
    viewer.watch(ViewId::minimap, camera);
}

void Minimap::repaint(Viewer& viewer) {
    const RenderedView* view = viewer.frame().view(ViewId::minimap);
    if (view == nullptr || view->camera.grid() != viewer.frame().grid) return painted_.reset();
    if (painted_ && painted_->image == view->image && painted_->camera.view() == view->camera.view() &&
        look_ == viewer.options().look)
        return;
    look_ = viewer.options().look;
    cost_ =
        painter_.look(viewer.frame(), ViewId::minimap, {look_.theme, plainEffects, false, look_.activity});
    if (!painter_.hasLooked()) return;
    image_ = &painter_.drawOffscreen();
    painted_ = *view;
}

void Minimap::show(Viewer& viewer, float bottom) {
    Camera& view = viewer.camera();
    const Grid grid = viewer.frame().grid;
    if (!grid.finite()) viewer.watchExtent();
    const BigRect whole = grid.finite() ? BigRect(grid.bounds()) : viewer.frame().extent;
    const Pixels screens =
        vectorOf(whole.size()) * view.view().zoom.pixelsPerCell() / pixelsOf(view.screen());
    if (std::max(screens.x, screens.y) <= 2 || std::max(whole.width(), whole.height()) < 512 ||
        bottom <= em(22))
        return;
    repaint(viewer);
    request(viewer, whole);
    if (!painted_) return;

    const Camera& map = painted_->camera;
    const Pixels shown = pixelsOf(map.screen());
    const glm::vec2 units = shown / pixelsPerUnit();
    const glm::vec2 share = shown / pixelsOf(image_->size());
    ImGui::SetNextWindowPos({em(0.6F), bottom - em(0.6F)}, ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.3F), em(0.3F)});
    ImGui::Begin("minimap", nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::InvisibleButton("map", {units.x, units.y});
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // A pointer in some releases of ImGui, and an integer in others.
    // NOLINTNEXTLINE(*-cstyle-cast, performance-no-int-to-ptr, modernize-use-auto, misc-misplaced-const)
    const ImTextureID texture = (ImTextureID)std::intptr_t{image_->texture()};
    list.AddImage(texture, corner, ImGui::GetItemRectMax(), {0, 0}, {share.x, share.y});
    if (ImGui::IsItemActive()) {
        const ImVec2 mouse = ImGui::GetIO().MousePos;
        const Pixels at =
            glm::clamp(Pixels(mouse.x - corner.x, mouse.y - corner.y) * pixelsPerUnit(), Pixels(0), shown);
        view.jumpTo({map.placeAt(at), view.aimedZoom()});
    }

    const glm::vec2 centre = map.pixelOf({grid.wrapped(view.view().centre.cell)}) / pixelsPerUnit();
    const double magnification = view.view().zoom.pixelsPerCell() / map.view().zoom.pixelsPerCell();
    const glm::vec2 half = glm::max(pixelsOf(view.screen()) / magnification / pixelsPerUnit() / 2.0, 2.0);
    list.AddRect({corner.x + centre.x - half.x, corner.y + centre.y - half.y},
                 {corner.x + centre.x + half.x, corner.y + centre.y + half.y}, packed(look_.theme.text), 0, 0,
                 em(0.1F));
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace lifescope
