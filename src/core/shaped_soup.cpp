#include "core/shaped_soup.hpp"

#include <algorithm>

namespace lifescope {
namespace {

/// Heights on a torus.
class Relief {
public:
    explicit Relief(Size size) : size_(size), heights_(size.area()) {}

    [[nodiscard]] Size size() const { return size_; }
    int& at(Coordinate x, Coordinate y) { return heights_[y * size_.width + x]; }
    [[nodiscard]] int at(Coordinate x, Coordinate y) const { return heights_[y * size_.width + x]; }

    void addNoise(std::uint32_t key, int amplitude) {
        for (std::uint32_t index = 0; int& height : heights_)
            height += (static_cast<int>(glsl::scramble(key + index++) >> 22) - 512) * amplitude / 512;
    }

    /// Twice as large each way. Each new height is three parts its parent and one the neighbour on its side:
    /// Chaikin's corner cutting, which done again and again leaves no trace of the lattice's edges.
    [[nodiscard]] Relief doubled() const {
        const auto neighbour = [](Coordinate fine, Coordinate count) {
            const Coordinate coarse = fine / 2 + (fine % 2 == 0 ? -1 : 1);
            return coarse < 0 ? count - 1 : coarse == count ? 0 : coarse;
        };
        Relief fine({2 * size_.width, 2 * size_.height});
        for (Coordinate y = 0; y < fine.size_.height; ++y) {
            const auto column = [&, other = neighbour(y, size_.height)](Coordinate x) {
                return 3 * at(x, y / 2) + at(x, other);
            };
            for (Coordinate x = 0; x < fine.size_.width; ++x)
                fine.at(x, y) = (3 * column(x / 2) + column(neighbour(x, size_.width))) / 16;
        }
        return fine;
    }

    /// Folding alone would leave cliffs along the folds.
    void makeSymmetric(SoupSymmetry symmetry) {
        const auto addImage = [&](auto sourceOf) {
            const Relief before = *this;
            for (Coordinate y = 0; y < size_.height; ++y) {
                for (Coordinate x = 0; x < size_.width; ++x) {
                    const Point source =
                        sourceOf(Point{x, y}, Point{size_.width - 1 - x, size_.height - 1 - y});
                    at(x, y) += before.at(source.x, source.y);
                }
            }
        };
        using enum SoupSymmetry;
        if (symmetry != none && symmetry != mirror) addImage([](Point, Point opposite) { return opposite; });
        if (needsSquare(symmetry))
            addImage([](Point own, Point opposite) { return Point{own.y, opposite.x}; });
        if (symmetry >= mirror) addImage([](Point own, Point opposite) { return Point{opposite.x, own.y}; });
    }

    /// 0 up to the height that the first percentage lies under, and 255 from the second.
    [[nodiscard]] Shades flooded(int seaPercent, int peakPercent) const {
        std::vector<int> sample;
        for (std::size_t index = 0; index < heights_.size(); index += heights_.size() / 20'000 * 2 + 1)
            sample.push_back(heights_[index]);
        std::ranges::sort(sample);
        const Coordinate sea = sample[sample.size() * seaPercent / 100];
        const Coordinate rise = std::max<Coordinate>(sample[sample.size() * peakPercent / 100] - sea, 1);
        Shades shades{size_, std::vector<std::uint8_t>(heights_.size())};
        std::ranges::transform(heights_, shades.values.begin(), [&](int height) {
            return std::clamp<Coordinate>(height - sea, 0, rise) * 255 / rise;
        });
        return shades;
    }

private:
    Size size_;
    std::vector<int> heights_;
};

Coordinate longestOf(Size size) {
    return std::max(size.width, size.height);
}

/// The soup's shape with its longest side so long.
Size scaledTo(Size size, Coordinate longest) {
    const auto side = [&](Coordinate cells) {
        return std::max<Coordinate>((cells * longest + longestOf(size) / 2) / longestOf(size), 1);
    };
    return {side(size.width), side(size.height)};
}

/// Fractal noise: each octave is half the size of the last, and a little over half as high.
Shades continents(std::uint32_t key, Size size, SoupSymmetry symmetry) {
    const Coordinate alongLongest = 5 * longestOf(size) / std::min(size.width, size.height);
    Relief relief(scaledTo(size, std::min<Coordinate>(alongLongest, 64)));
    for (int amplitude = 1 << 20;; amplitude = amplitude * 17 / 25, relief = relief.doubled()) {
        key = glsl::scramble(key + glsl::goldenRatio);
        relief.addNoise(key, amplitude);
        // Life wears away any finer detail in a few generations.
        if (2 * longestOf(relief.size()) > std::min(longestOf(size) / 2, Shades::longestSide)) break;
    }
    relief.makeSymmetric(symmetry);
    return relief.flooded(50, 80);
}

/// A few large mounds and many small ones, which run together where they touch.
Shades blobs(std::uint32_t key, Size size, SoupSymmetry symmetry) {
    Relief relief(scaledTo(size, std::min<Coordinate>(longestOf(size), 1024)));
    const auto [width, height] = relief.size();
    const Coordinate shortest = std::min(width, height);
    const auto below = [&](Coordinate limit) { return glsl::scramble(key += glsl::goldenRatio) % limit; };
    const Coordinate copies = symmetry == SoupSymmetry::none          ? 1
                              : symmetry == SoupSymmetry::fourMirrors ? 6
                                                                      : 3;
    const Coordinate ofEachSize = std::min<Coordinate>(longestOf(relief.size()) / shortest, 16);
    for (Coordinate rank = 0; rank < 120 * ofEachSize; ++rank) {
        const Coordinate radius = shortest * 3 / (15 + 2 * copies * (rank / ofEachSize));
        const Point centre{below(width), below(height)};
        for (Coordinate y = 1 - radius; y < radius; ++y) {
            for (Coordinate x = 1 - radius; x < radius; ++x) {
                const Coordinate depth =
                    std::max<Coordinate>(1024 - 1024 * (x * x + y * y) / (radius * radius), 0);
                relief.at(modulo(centre.x + x, width), modulo(centre.y + y, height)) +=
                    static_cast<int>(depth * depth / 64);
            }
        }
    }
    relief.makeSymmetric(symmetry);
    return relief.flooded(68, 82);
}

Shades gradient() {
    Shades shades{{256, 1}};
    for (int value = 0; value < 256; ++value) shades.values.push_back(value);
    return shades;
}

/// In the middle of a dark map of the soup's shape, so that it is not stretched.
Shades framed(const Shades& picture, Size size) {
    const Size own = picture.size;
    const Size frame{std::max(own.width, own.height * size.width / size.height),
                     std::max(own.height, own.width * size.height / size.width)};
    Shades map{scaledTo(frame, std::min(longestOf(frame), Shades::longestSide))};
    for (Coordinate y = 0; y < map.size.height; ++y) {
        for (Coordinate x = 0; x < map.size.width; ++x) {
            const Point source{
                (2 * x + 1) * frame.width / (2 * map.size.width) - (frame.width - own.width) / 2,
                (2 * y + 1) * frame.height / (2 * map.size.height) - (frame.height - own.height) / 2};
            map.values.push_back(
                Rect::at({}, own).contains(source) ? picture.values[source.y * own.width + source.x] : 0);
        }
    }
    return map;
}

Shades mapOf(const Soup& soup, std::uint32_t key, Size size) {
    switch (soup.kind) {
        case SoupKind::continents: return continents(key, size, soup.symmetry);
        case SoupKind::blobs: return blobs(key, size, soup.symmetry);
        case SoupKind::gradient: return gradient();
        case SoupKind::picture: return framed(*soup.picture, size);
        case SoupKind::uniform: break;
    }
    return {{1, 1}, {255}};
}

glsl::SoupAxis axisOf(Coordinate cells, Coordinate texels) {
    return {static_cast<int>(cells), static_cast<int>(texels),
            static_cast<int>((texels << glsl::mapDigits) / cells)};
}

}  // namespace

ShapedSoup::ShapedSoup(const Soup& soup, Size size) : odds(soup.odds()) {
    const std::uint32_t key = glsl::soupRowKey(soup.seedLow(), soup.seedHigh(), 0);
    map = mapOf(soup, key, size);
    shape = {key, static_cast<int>(soup.symmetry), axisOf(size.width, map.size.width),
             axisOf(size.height, map.size.height)};
}

}  // namespace lifescope
