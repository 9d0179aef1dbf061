#include "engines/reference_engine.hpp"

#include "core/memory.hpp"
#include "platform/memory.hpp"

namespace lifescope {

ReferenceEngine::ReferenceEngine(const Grid& grid, const Rule& rule) : Engine(grid, rule), size_(grid.size) {
    requireRoom(size_, "the reference engine", "memory",
                [room = usableMemory()](Size size) { return Bytes{4 * std::uint64_t(size.area())} <= room; });
    cells_.resize(size_.area());
    next_.resize(size_.area());
}

int ReferenceEngine::stateAt(Coordinate x, Coordinate y) const {
    if (x < 0 || x >= size_.width || y < 0 || y >= size_.height) {
        if (!grid().wraps()) return 0;
        x = modulo(x, size_.width);
        y = modulo(y, size_.height);
    }
    return cells_[y * size_.width + x];
}

void ReferenceEngine::stepRow(Coordinate y) {
    for (Coordinate x = 0; x < size_.width; ++x) {
        const int neighbours = stateAt(x - 1, y - 1) + stateAt(x, y - 1) + stateAt(x + 1, y - 1) +  //
                               stateAt(x - 1, y) + stateAt(x + 1, y) +                              //
                               stateAt(x - 1, y + 1) + stateAt(x, y + 1) + stateAt(x + 1, y + 1);
        next_[y * size_.width + x] = rule().next(stateAt(x, y) == 1, neighbours) ? 1 : 0;
    }
}

Advance ReferenceEngine::work(Generations wanted, Seconds budget) {
    const Stopwatch watch;
    Generations done;
    while (done < wanted) {
        stepRow(rowsDone_++);
        if (rowsDone_ == size_.height) {
            cells_.swap(next_);
            rowsDone_ = 0;
            ++done.count;
        }
        if (watch.elapsed() >= budget) break;
    }
    return {done, watch.elapsed()};
}

void ReferenceEngine::setRule(const Rule& rule) {
    rowsDone_ = 0;
    Engine::setRule(rule);
}

void ReferenceEngine::clear() {
    rowsDone_ = 0;
    std::ranges::fill(cells_, 0);
}

void ReferenceEngine::seed(const Soup& soup, Size /*patch*/) {
    clear();
    paint(soup.fill(grid().bounds()), Ink::live);
}

void ReferenceEngine::paint(const Pattern& cells, Ink ink) {
    rowsDone_ = 0;
    cells.forEachCell([&](Point cell) {
        const auto [x, y] = cell - grid().anchor();
        cells_.at(y * size_.width + x) = ink == Ink::live ? 1 : 0;
    });
}

Pattern ReferenceEngine::read(const Rect& region) {
    const Rect inside = region.intersected(grid().bounds()).moved(-grid().anchor());
    Pattern cells;
    Pattern::Writer writer(cells);
    for (Coordinate y = inside.top; y < inside.bottom; ++y)
        for (Coordinate x = inside.left; x < inside.right; ++x)
            writer.add(grid().anchor() + Point{x, y}, stateAt(x, y));
    return cells;
}

Population ReferenceEngine::population() {
    return std::ranges::count(cells_, 1);
}

void ReferenceEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    ReferenceEngine future(grid(), rule());
    future.cells_ = cells_;
    future.step({2});
    for (Coordinate row = 0; row < patch.squares.height(); ++row) {
        for (Coordinate column = 0; column < patch.squares.width(); ++column) {
            const Rect square = Rect::at(patch.squares.corner() + Point{column, row}, {1, 1})
                                    .refined(patch.scale.square())
                                    .intersected(Rect::at({}, size_));
            std::uint64_t live = 0;
            std::uint64_t changing = 0;
            for (Coordinate y = square.top; y < square.bottom; ++y) {
                for (Coordinate x = square.left; x < square.right; ++x) {
                    live += stateAt(x, y);
                    changing += stateAt(x, y) != future.stateAt(x, y) ? 1 : 0;
                }
            }
            image.row(patch, row)[column] = {densityOf(live, patch.scale), densityOf(changing, patch.scale)};
        }
    }
}

}  // namespace lifescope
