#include "engines/gpu/reducer.hpp"

namespace lifescope {
namespace {

constexpr Coordinate cellsPerStrip = Coordinate{1} << 28;

}  // namespace

void drawInStrips(const gl::Surface& target, const Rect& region, Coordinate cellsPerTexel) {
    const Coordinate rows = roundUp(divideUp(cellsPerStrip, region.width() * cellsPerTexel), 4);
    for (Coordinate top = region.top; top < region.bottom; top += rows) {
        target.draw({region.left, top, region.right, std::min(top + rows, region.bottom)});
        glFlush();
    }
}

void GpuReducer::reduce(const gl::Surface& cells, const gl::Surface& sleep, const DensityPatch& patch,
                        const gl::Surface& image) {
    const Rect& squares = patch.squares;
    const Coordinate rows = divideUp(cellsPerStrip, squares.width() * patch.scale.square().area());
    for (Coordinate top = squares.top; top < squares.bottom; top += rows) {
        reduceStrip(cells, sleep,
                    {patch.scale,
                     {squares.left, top, squares.right, std::min(top + rows, squares.bottom)},
                     patch.destination + Point{0, top - squares.top}},
                    image);
        glFlush();
    }
}

void GpuReducer::reduceStrip(const gl::Surface& cells, const gl::Surface& sleep, const DensityPatch& patch,
                             const gl::Surface& image) {
    const Rect destination = Rect::at(patch.destination, patch.squares.size());
    if (rule_.states > 2) {
        const gl::Program& program = states_[cellDefines(rule_).flag("ODD_ARE_LIVE", rule_.hasMarks())];
        useOnCells(program, grid_, cells);
        program.set("level", patch.scale.level);
        program.set("squareOffset", patch.squares.corner() - patch.destination);
        return image.draw(destination);
    }

    const Rect texels = patch.squares.refined(patch.scale.square())
                            .intersected(Rect::at({}, grid_.size))
                            .coarsened({cellsPerBlock, TextureLayout::layers});
    const bool counts = patch.scale.level >= 3;
    std::optional<gl::Surface>& ahead = counts ? counts_ : changes_;
    gl::reserve(ahead, texels.size(), gl::rgba32ui, counts ? 2 : TextureLayout::layers);
    const gl::Program& looking = ahead_[gl::Defines(aheadDefines_).flag("COUNTS", counts)];
    useOnCells(looking, grid_, cells);
    setSleep(looking, sleep);
    looking.set("firstTexel", texels.corner());
    ahead->draw(Rect::at({}, texels.size()));

    constexpr Coordinate squaresPerRun = 8;
    const Rect runs = patch.squares.coarsened({squaresPerRun, 1});
    const bool fine = patch.scale.level <= 3;
    if (fine) gl::reserve(packed_, runs.size(), gl::rgba32ui);
    const gl::Program& program =
        fine ? fine_[cellDefines(rule_).flag("COUNTS", counts)] : coarse_[cellDefines(rule_)];
    useOnCells(program, grid_, cells);
    program.set("ahead", *ahead, 1);
    program.set("aheadCorner", texels.corner());
    program.set("aheadSize", ahead->size());
    program.set("level", patch.scale.level);
    if (fine) {
        program.set("firstRun", runs.corner());
        packed_->draw(Rect::at({}, runs.size()));
        image.copyPairsFrom(*packed_, patch.squares.left % squaresPerRun, destination);
    } else {
        program.set("squareOffset", patch.squares.corner() - patch.destination);
        image.draw(destination);
    }
}

}  // namespace lifescope
