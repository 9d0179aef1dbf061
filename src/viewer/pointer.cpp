#include "viewer/pointer.hpp"

#include <glm/geometric.hpp>

namespace lifescope {

void Pointer::moveTo(std::optional<Pixels> pixel) {
    const Pixels from = this->pixel();
    pixel_ = pixel;
    if (!dragging_ || !pixel) return;
    draggedFor_ += glm::distance(from, *pixel);
    if (dragging_ == Tool::pan) framing_.drag(*pixel - from);
    if (dragging_ == Tool::draw) notices_.attempt([&] { editor_.extendStroke(cell()); });
    if (dragging_ == Tool::select) editor_.extendSelection(cell());
}

void Pointer::press(Tool tool) {
    if (tool == Tool::draw && !editor_.stamp().empty()) return editor_.dropStamp();
    dragging_ = tool;
    draggedFor_ = 0;
    if (tool == Tool::draw) editor_.beginStroke(cell());
    if (tool == Tool::select) editor_.beginSelection(cell());
}

void Pointer::release() {
    constexpr double longestClick = 4;
    if (std::exchange(dragging_, std::nullopt) != Tool::pan || draggedFor_ > longestClick) return;
    editor_.dropSelection();
    notices_.attempt([&] { editor_.stampAt(cell()); });
}

}  // namespace lifescope
