#include "core/engine.hpp"

#include "core/refusal.hpp"

namespace lifescope {

void requireRunnable(const Rule& rule, const Grid& grid) {
    if (rule.fillsTheVoid() && !grid.finite())
        throw Refusal(
            "the rule {} has B0, so it would fill the infinite plane at once; give it a finite grid",
            rule.text());
}

std::uint64_t Engine::fingerprint() {
    std::uint64_t hash = 0;
    readAll().forEachWord([&](Point first, RowBits bits) {
        for (const std::uint64_t part : {RowBits(first.x), RowBits(first.y), bits}) hash = mixed(hash, part);
    });
    return hash;
}

Pending<Summarised> Engine::summarise(Summary summary) {
    const Stopwatch watch;
    const std::uint64_t value = summary == Summary::population ? population() : fingerprint();
    return Pending<Summarised>::of({value, watch.elapsed()});
}

Rect Engine::extent() {
    // Look at ever finer pictures of an ever smaller region, until it stops shrinking.
    constexpr Coordinate mostSquares = 512;
    Rect region = Rect::at({}, grid_.size);
    for (Scale previous{-1};;) {
        Scale scale;
        while (scale != coarsestFiniteScale &&
               std::max(region.width(), region.height()) > mostSquares * scale.side())
            ++scale.level;
        if (region.empty() || scale == previous)
            return region.empty() ? region : region.moved(grid_.anchor());
        const DensityPatch patch{scale, region.coarsened(scale.square()), {}};
        DensityImage image(patch.squares.size());
        reduce(patch, image);
        Rect lit;
        for (Coordinate y = 0; y < image.size().height; ++y)
            for (Coordinate x = 0; x < image.size().width; ++x)
                if (image[{x, y}] != 0)
                    lit = lit.united(Rect::at(patch.squares.corner() + Point{x, y}, {1, 1}));
        region = region.intersected(lit.refined(scale.square()));
        previous = scale;
    }
}

}  // namespace lifescope
