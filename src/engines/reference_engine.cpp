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

State ReferenceEngine::stateAt(Coordinate x, Coordinate y) const {
    if (0 <= x && x < size_.width && 0 <= y && y < size_.height) return cells_[y * size_.width + x];
    if (grid().hasDeadEdges()) return 0;
    const glsl::GluedCell cell = glsl::gluedCellAt(grid().gluing(), x, y);
    return cells_[cell.y * size_.width + cell.x];
}

void ReferenceEngine::stepRow(Coordinate y) {
    for (Coordinate x = 0; x < size_.width; ++x) {
        Square square = 0;
        StateSet around = 0;
        for (int down = -1; down <= 1; ++down) {
            for (int right = -1; right <= 1; ++right) {
                const State state = stateAt(x + right, y + down);
                square |= rule().isLive(state) ? cellOfSquare(right, down) : 0;
                if (rule().hasMarks() && (rule().neighbours() & cellOfSquare(right, down)) != 0)
                    around |= 1U << state;
            }
        }
        next_[y * size_.width + x] = rule().next(stateAt(x, y), rule().table[square], around);
    }
}

Seconds ReferenceEngine::work(const BigInteger& wanted, Seconds budget, BigInteger& done) {
    const Stopwatch watch;

    while (done < wanted) {
        stepRow(rowsDone_++);
        if (rowsDone_ == size_.height) {
            cells_.swap(next_);
            rowsDone_ = 0;
            done = done + 1;
        }
        if (watch.elapsed() >= budget) break;
    }
    return watch.elapsed();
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
    cells.forEachRun([&](Point first, Coordinate length, State bits) {
        const auto [x, y] = first - grid().anchor();
        for (State& state : std::span(cells_).subspan(y * size_.width + x, length))
            state = ink == Ink::live ? state | bits : state & ~bits;
    });
}

Pattern ReferenceEngine::read(const Rect& region) {
    const Rect inside = region.intersected(grid().bounds()).moved(-grid().anchor());
    Pattern cells;
    Pattern::Writer writer(cells);
    for (Coordinate y = inside.top; y < inside.bottom; ++y)
        for (Coordinate x = inside.left; x < inside.right; ++x)
            writer.addInState(grid().anchor() + Point{x, y}, 1, stateAt(x, y));
    return cells;
}

Population ReferenceEngine::population() {
    return std::ssize(cells_) - std::ranges::count(cells_, 0);
}

void ReferenceEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    ReferenceEngine future(grid(), rule());
    future.cells_ = cells_;
    future.step({generationsAhead});
    for (Coordinate row = 0; row < patch.squares.height(); ++row) {
        for (Coordinate column = 0; column < patch.squares.width(); ++column) {
            const Rect square = Rect::at(patch.squares.corner() + Point{column, row}, {1, 1})
                                    .refined(patch.scale.square())
                                    .intersected(Rect::at({}, size_));
            std::uint64_t live = 0;
            std::uint64_t accented = 0;
            for (Coordinate y = square.top; y < square.bottom; ++y) {
                for (Coordinate x = square.left; x < square.right; ++x) {
                    const State state = stateAt(x, y);
                    const bool isLive = rule().isLive(state);
                    live += isLive ? 1 : 0;
                    accented +=
                        (rule().states == 2 ? state != future.stateAt(x, y) : state != 0 && !isLive) ? 1 : 0;
                }
            }
            const bool showsState = rule().states > 2 && patch.scale.level == 0;
            image.row(patch, row)[column] = {
                densityOf(live, patch.scale),
                showsState ? stateAt(square.left, square.top) : densityOf(accented, patch.scale)};
        }
    }
}

}  // namespace lifescope
