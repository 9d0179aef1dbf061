#include "cli/textbook.hpp"

#include <algorithm>

namespace lifescope {

Textbook::Textbook(std::shared_ptr<gl::Context> context, const Pattern& cells, const Rect& grid)
    : context_(std::move(context)),
      front_(grid.size(), gl::r8, gl::Wrap::repeat),
      back_(grid.size(), gl::r8, gl::Wrap::repeat) {
    std::vector<std::uint8_t> texels(grid.size().area());
    cells.forEachCell(
        [&](Point cell) { texels[(cell.y - grid.top) * grid.width() + cell.x - grid.left] = 255; });
    front_.upload(front_.bounds(), texels.data());
}

void Textbook::step(Generations count) {
    program_.use();
    for (; count.count != 0; --count.count) {
        program_.set("cells", front_);
        back_.draw(back_.bounds());
        std::swap(front_, back_);
    }
    gl::finish();
}

std::uint64_t Textbook::population() const {
    std::vector<std::uint8_t> texels(front_.size().area());
    front_.download(front_.bounds(), texels.data());
    return std::ranges::count(texels, 255);
}

}  // namespace lifescope
