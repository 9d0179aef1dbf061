#include "window/overlays.hpp"

#include <glm/common.hpp>

namespace lifescope {
namespace {

double pixelsPerUnit() {
    return ImGui::GetIO().DisplayFramebufferScale.x;
}

/// Held near the screen, where a float is exact.
ImVec2 onScreen(const Camera& camera, Point cell) {
    const Pixels place = glm::clamp(camera.pixelOf({cell}), -1e6, 1e6) / pixelsPerUnit();
    return {static_cast<float>(place.x), static_cast<float>(place.y)};
}

void outline(const Camera& camera, const Rect& cells, Colour colour, float fill) {
    const ImVec2 from = onScreen(camera, cells.corner());
    const ImVec2 to = onScreen(camera, {cells.right, cells.bottom});
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(from, to, packed(colour, fill));
    list.AddRect({from.x - 1, from.y - 1}, {to.x + 1, to.y + 1}, packed(colour, 0.9F));
}

}  // namespace

void showEditing(Viewer& viewer) {
    const Camera& camera = viewer.camera();
    const Theme& theme = viewer.options().look.theme;
    if (const auto& selection = viewer.editor().selection()) outline(camera, *selection, theme.text, 0.14F);

    const Pattern& stamp = viewer.editor().stamp();
    if (stamp.empty() || ImGui::GetIO().WantCaptureMouse) return;
    const Point centre = viewer.cellUnderPointer();
    outline(camera, stamp.bounds().moved(centre), theme.text, 0.1F);
    // More would cost more than the frame, so a huge stamp shows only its outline.
    constexpr std::size_t mostTiles = 2048;
    constexpr std::uint64_t mostCells = 60'000;
    if (stamp.tiles().size() > mostTiles || stamp.population() > mostCells) return;
    drawCells(*ImGui::GetBackgroundDrawList(), stamp, onScreen(camera, centre),
              static_cast<float>(camera.view().zoom.pixelsPerCell() / pixelsPerUnit()),
              packed(theme.text, 0.8F));
}

void Minimap::repaint(Viewer& viewer, const Rect& whole, Size size) {
    Session& session = viewer.session();
    camera_.emplace(session.grid(), size);
    const Pixels fit = pixelsOf(size) / pixelsOf(whole.size());
    camera_->jumpTo(camera_->centring(whole, Zoom::of(std::min(fit.x, fit.y))));
    painter_.look(Painter::Subject::of(viewer), *camera_);
    Look look = look_;
    // It is drawn too seldom to tell what is changing, and should be quieter than the view.
    look.trails = look.gridLines = look.activity = false;
    look.theme.active = glm::mix(look.theme.background, look.theme.settled, 0.8F);
    image_ = &painter_.drawOffscreen(look);
}

void Minimap::show(Viewer& viewer, float bottom) {
    Camera& view = viewer.camera();
    const Grid& grid = viewer.session().grid();
    const bool changed = revision_ != viewer.shownRevision() || look_ != viewer.options().look;
    if (cost_ && cost_->ready()) ration_.charge(std::exchange(cost_, std::nullopt)->await());
    const bool due =
        viewer.session().jobs().idle() && ((!cost_ && ration_.due()) || !viewer.playback().running());
    if (!grid.finite() && due && (changed || extent_.empty()))
        ration_.spend([&] { extent_ = viewer.session().engine().extent(); });
    const Rect whole = grid.finite() ? grid.bounds() : extent_;
    const Pixels screens =
        pixelsOf(whole.size()) * view.view().zoom.pixelsPerCell() / pixelsOf(view.screen());
    const bool wanted = std::max(screens.x, screens.y) > 2 &&
                        std::max(whole.width(), whole.height()) >= 512 && bottom > em(22);

    const double longest = std::round(em(9) * pixelsPerUnit());
    const Pixels shape = glm::max(pixelsOf(whole.size()), 1.0);
    const Pixels pixels = glm::round(glm::max(shape * longest / std::max(shape.x, shape.y), longest / 4));
    const Size size{static_cast<Coordinate>(pixels.x), static_cast<Coordinate>(pixels.y)};
    const bool unusable = !camera_ || camera_->grid() != grid;
    if (!wanted) camera_.reset();
    if (due) {
        revision_ = viewer.shownRevision();
        look_ = viewer.options().look;
    }
    if (!wanted) return;
    if (unusable || (due && changed)) cost_ = gl::timed([&] { repaint(viewer, whole, size); });

    const Pixels shown = pixelsOf(camera_->screen());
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
        view.jumpTo({camera_->placeAt(at), view.aimedZoom()});
    }

    const glm::vec2 centre = camera_->pixelOf({grid.wrapped(view.view().centre.cell)}) / pixelsPerUnit();
    const double magnification = view.view().zoom.pixelsPerCell() / camera_->view().zoom.pixelsPerCell();
    const glm::vec2 half = glm::max(pixelsOf(view.screen()) / magnification / pixelsPerUnit() / 2.0, 2.0);
    list.AddRect({corner.x + centre.x - half.x, corner.y + centre.y - half.y},
                 {corner.x + centre.x + half.x, corner.y + centre.y + half.y}, packed(look_.theme.text), 0, 0,
                 em(0.1F));
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace lifescope
