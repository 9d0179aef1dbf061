#include "viewer/pointer.hpp"

#include <glm/geometric.hpp>

namespace lifescope {

void Pointer::moveTo(std::optional<Pixels> pixel) {
    const Pixels from = this->pixel();
    pixel_ = pixel;
    if (!dragging_ || !pixel) return;
    draggedFor_ += glm::distance(from, *pixel);
    if (dragging_ == Tool::pan) framing_.drag(*pixel - from);
    if (dragging_ == Tool::draw) notices_.attempt([&] { pen_.extendStroke(cell()); });
    if (dragging_ == Tool::select) selection_.dragTo(cell());
}

void Pointer::press(Tool tool) {
    if (tool == Tool::draw && !hand_.stamp().empty()) return hand_.drop();
    dragging_ = tool;
    draggedFor_ = 0;
    if (tool == Tool::draw) pen_.beginStroke(cell());
    if (tool == Tool::select) selection_.beginDrag(cell());
}

void Pointer::release() {
    constexpr double longestClick = 4;
    if (dragging_ == Tool::select) selection_.endDrag();
    if (std::exchange(dragging_, std::nullopt) != Tool::pan || draggedFor_ > longestClick) return;
    selection_.drop();
    notices_.attempt([&] { hand_.stampAt(cell()); });
}

}  // namespace lifescope
