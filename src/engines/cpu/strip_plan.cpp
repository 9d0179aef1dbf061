#include "engines/cpu/strip_plan.hpp"

#include <algorithm>
#include <optional>

namespace lifescope::cpu {
namespace {

constexpr Coordinate haloBytes = 2;

/// What there is of a set in a region.
struct Survey {
    Rect bounds;
    Coordinate count = 0;
    /// Of those inside the bounds that have nothing, the nearest to the middle. Columns are looked at only in
    /// a narrow region.
    std::optional<Coordinate> emptyRow;
    std::optional<Coordinate> emptyColumn;

    Survey(const Rect& region, const TileSet& tiles) {
        const auto offer = [](std::optional<Coordinate>& best, Coordinate line, Coordinate middle) {
            if (!best || std::abs(line - middle) < std::abs(*best - middle)) best = line;
        };
        for (Coordinate x = region.left; x < region.right; x += 64) {
            const std::uint64_t inRegion = lowBits(region.right - x);
            std::uint64_t columns = 0;
            Coordinate top = 0;
            Coordinate bottom = 0;
            for (Coordinate y = region.top; y < region.bottom; ++y) {
                const std::uint64_t bits = tiles.from({x, y}) & inRegion;
                if (bits == 0) continue;
                if (columns == 0)
                    top = y;
                else if (bottom < y)
                    offer(emptyRow, bottom, region.centre().y);
                bottom = y + 1;
                columns |= bits;
                count += std::popcount(bits);
            }
            if (columns == 0) continue;
            bounds = bounds.united(
                {x + std::countr_zero(columns), top, x + 64 - std::countl_zero(columns), bottom});
            for (auto gaps = ~columns & columns << 1 & lowBits(std::bit_width(columns)); gaps != 0;
                 gaps &= gaps - 1)
                offer(emptyColumn, x + std::countr_zero(gaps), region.centre().x);
        }
        if (region.width() > 64) emptyRow.reset();
    }
};

}  // namespace

// The halo narrows as it ages, so on average half of it is stepped.
Coordinate StripPlan::costToStep(Coordinate bytes, Coordinate rows) const {
    constexpr Coordinate bytesPerCycle = 6;
    return bytes * (rows * tileSize.height + depth_) * depth_ / bytesPerCycle;
}

Coordinate StripPlan::costToCopy(Coordinate rows) const {
    constexpr Coordinate cyclesPerRow = 30;
    return cyclesPerRow * (rows * tileSize.height + depth_);
}

Coordinate StripPlan::cut(const Rect& region, const TileSet& tiles) {
    const Survey survey(region, tiles);
    const Rect& box = survey.bounds;
    if (box.empty()) return 0;
    const Coordinate cost = costToStep(box.width() + haloBytes, box.height()) + costToCopy(box.height());
    const std::size_t before = rectangles_.size();
    if (3 * survey.count < 2 * box.size().area()) {
        Rect first = box;
        Rect second = box;
        if (survey.emptyRow || (!survey.emptyColumn && box.height() > 2 * box.width()))
            first.bottom = second.top = survey.emptyRow.value_or(box.centre().y);
        else
            first.right = second.left = survey.emptyColumn.value_or(box.centre().x);
        if (const Coordinate apart = cut(first, tiles) + cut(second, tiles); apart < cost) return apart;
    }
    rectangles_.resize(before);
    rectangles_.push_back(box);
    return cost;
}

void StripPlan::foldTallest() {
    const Rect tall = rectangles_.front();
    const auto costOf = [&](Coordinate pieces) {
        const Coordinate rows = divideUp(tall.height(), pieces);
        const Coordinate strips =
            divideUp(pieces * (tall.width() + haloBytes) - haloBytes, stripBytes_ - haloBytes);
        return costToStep(strips * stripBytes_, rows) + (pieces + strips - 1) * costToCopy(rows);
    };
    Coordinate best = 1;
    Coordinate least = costOf(best);
    for (Coordinate pieces = 2; pieces <= std::min(tall.height(), stripBytes_ / 3); ++pieces) {
        if (const Coordinate cost = costOf(pieces); cost < least) {
            least = cost;
            best = pieces;
        }
    }
    rectangles_.erase(rectangles_.begin());
    for (Coordinate top = tall.top, rows = divideUp(tall.height(), best); top < tall.bottom; top += rows)
        rectangles_.push_back({tall.left, top, tall.right, std::min(top + rows, tall.bottom)});
}

void StripPlan::pack() {
    windows_.clear();
    const Coordinate widest = stripBytes_ - haloBytes;
    for (Rect& rest : rectangles_)
        for (; rest.width() >= widest; rest.left += widest)
            windows_.push_back({{rest.left, rest.top, rest.left + widest, rest.bottom}, 1});
    std::erase_if(rectangles_, [](const Rect& rest) { return rest.empty(); });

    const auto tallestFirst = [&] { std::ranges::sort(rectangles_, std::greater(), &Rect::height); };
    tallestFirst();
    if (folds_ && !rectangles_.empty() &&
        (rectangles_.size() == 1 || rectangles_[0].height() > 2 * rectangles_[1].height())) {
        foldTallest();
        tallestFirst();
    }
    for (Coordinate used = 0; Rect & rest : rectangles_) {
        while (!rest.empty()) {
            // A narrow one is not worth cutting in two.
            if (widest - used < std::min<Coordinate>(rest.width(), 4)) used = 0;
            const Coordinate width = std::min(rest.width(), widest - used);
            windows_.push_back({{rest.left, rest.top, rest.left + width, rest.bottom}, used + 1});
            rest.left += width;
            used += width + haloBytes;
        }
    }
}

std::span<const Strip> StripPlan::cover(const Rect& region, const TileSet* tiles, int depth) {
    depth_ = depth;
    rectangles_.clear();
    if (tiles != nullptr)
        cut(region, *tiles);
    else
        rectangles_.push_back(region);
    pack();

    strips_.clear();
    for (auto first = windows_.cbegin(); first != windows_.cend(); first += std::ssize(strips_.back()))
        strips_.emplace_back(first, std::ranges::find(first + 1, windows_.cend(), 1, &Window::place));
    return strips_;
}

}  // namespace lifescope::cpu
