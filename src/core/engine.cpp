#include "core/engine.hpp"

namespace lifescope {

Bytes Engine::memoryToRead() const {
    if (!grid_.finite()) return {memory().count / 2};
    return {grid_.bounds().coarsened(Pattern::tileSize).size().area() * rule_.digits() *
            Pattern::bytesPerTile.count};
}

void Engine::apply(const Cells& cells, Ink ink) {
    if (cells.tree() != nullptr && ink == Ink::live) requireRoomFor(cells);
    paint(*cells.expanded(), ink);
}

Advance Engine::advance(const BigInteger& wanted, Seconds budget) {
    const Stopwatch watch;
    Advance result;
    try {
        result.cost = work(wanted, budget, result.done);
    } catch (...) {
        // The caller must first learn how far it got. The next call will meet the same trouble.
        if (result.done == 0) throw;
        result.cost = watch.elapsed();
    }
    generation_ = generation_ + result.done;
    return result;
}

void Engine::restartAt(const Generation& generation) {
    questions_.clear();
    generation_ = generation;
    clear();
}

std::uint64_t Engine::fingerprint() {
    std::uint64_t hash = 0;
    readAll().forEachWord([&](Point first, RowBits bits, int digit) {
        for (const std::uint64_t part : {RowBits(first.x + digit), RowBits(first.y), bits})
            hash = mixed(hash, part);
    });
    return hash;
}

Pending<Summarised> Engine::summarise(Summary summary) {
    const Stopwatch watch;
    const BigInteger value = summary == Summary::population ? population() : fingerprint();
    return Pending<Summarised>::of({value, watch.elapsed()});
}

void Engine::ask(Summary summary) {
    questions_[summary] = {generation_, summarise(summary)};
}

std::optional<Summarised> Engine::answer(Summary summary, Patience patience) {
    if (!asked(summary) || (patience == Patience::none && !questions_.at(summary).answer.ready()))
        return std::nullopt;
    const Question question = std::move(questions_.extract(summary).mapped());
    Summarised result = question.answer.await();
    result.generation = question.generation;
    return result;
}

ViewImage Engine::render(const ViewRequest& request, Delivery /*delivery*/) {
    const Stopwatch watch;
    DensityImage image(request.size);
    for (const DensityPatch& patch : request.patches) {
        // Only the squares near the origin can have tiles. From this level up they are the same four, all
        // equally faint.
        constexpr Scale widest{61};
        const Scale scale{std::min(patch.scale.level, widest.level)};
        const BigRect all = BigRect(patch.squares).moved(request.origin);
        const BigRect near =
            all.intersected(Rect{-1, -1, 1, 1}.refined(Scale{widest.level - scale.level}.square()));
        if (!near.empty())
            reduce({scale, narrowed(near), patch.destination + narrowed(near.corner() - all.corner())},
                   image);
    }
    return {std::move(image), nullptr, Pending<Seconds>::of(watch.elapsed())};
}

BigRect Engine::extent() {
    // Look at ever finer pictures of an ever smaller region, until it stops shrinking.
    constexpr Coordinate mostSquares = 512;
    Rect region = Rect::at({}, grid_.size);
    for (Scale previous{-1};;) {
        Scale scale;
        while (scale != coarsestFiniteScale &&
               std::max(region.width(), region.height()) > mostSquares * scale.side())
            ++scale.level;
        if (region.empty()) return region;
        if (scale == previous) {
            // Its outermost squares hold the outermost cells.
            const Rect all = region.moved(grid_.anchor());
            const auto [left, top, right, bottom] = all;
            const Coordinate rim = scale.side();
            if (rim == 1) return all;
            const auto within = [&](const Rect& strip) { return read(strip.intersected(all)).bounds(); };
            return within({left, top, left + rim, bottom})
                .united(within({left, top, right, top + rim}))
                .united(within({right - rim, top, right, bottom}))
                .united(within({left, bottom - rim, right, bottom}));
        }
        const DensityPatch patch{scale, region.coarsened(scale.square()), {}};
        DensityImage image(patch.squares.size());
        reduce(patch, image);
        Rect lit;
        for (Coordinate y = 0; y < image.size().height; ++y)
            for (Coordinate x = 0; x < image.size().width; ++x)
                if (image[{x, y}].live != 0 || (rule_.states > 2 && image[{x, y}].accent != 0))
                    lit = lit.united(Rect::at(patch.squares.corner() + Point{x, y}, {1, 1}));
        region = region.intersected(lit.refined(scale.square()));
        previous = scale;
    }
}

}  // namespace lifescope
