#pragma once

#include <string>

#include "core/density.hpp"
#include "core/grid.hpp"
#include "core/pattern.hpp"
#include "core/rule.hpp"
#include "core/soup.hpp"
#include "core/units.hpp"

namespace lifescope {

enum class EngineKind { automatic, fragment, compute, cpu, sparse, reference };

inline constexpr auto engineNames = std::to_array<Named<EngineKind>>({
    {"auto", EngineKind::automatic},
    {"fragment", EngineKind::fragment},
    {"compute", EngineKind::compute},
    {"cpu", EngineKind::cpu},
    {"sparse", EngineKind::sparse},
    {"reference", EngineKind::reference},
});

constexpr bool suits(EngineKind kind, const Grid& grid) {
    return kind == EngineKind::automatic || (kind == EngineKind::sparse) != grid.finite();
}

/// Refuses B0 on the infinite plane.
void requireRunnable(const Rule& rule, const Grid& grid);

enum class Ink { live, dead };

/// Holds one generation of a grid and steps it. It knows nothing of files, cameras or colours.
/// Every method sees a whole generation, however far advance() has got with the next.
class Engine {
public:
    Engine(const Grid& grid, const Rule& rule) : grid_(grid), rule_(rule) {}
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    [[nodiscard]] virtual EngineKind kind() const = 0;
    /// What does the work: a GL renderer, or the processor's instruction set and threads.
    [[nodiscard]] virtual std::string device() const = 0;
    /// What the cells take, with the room to step them.
    [[nodiscard]] virtual Bytes memory() const = 0;
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Rule& rule() const { return rule_; }
    virtual void setRule(const Rule& rule) { rule_ = rule; }

    /// Works towards `wanted` more generations for about `budget`, and returns how many it completed.
    /// That can be none: unfinished work is kept for the next call. The device is idle on return.
    virtual Generations advance(Generations wanted, Seconds budget) = 0;
    /// Advances by exactly so many generations, however long that takes.
    void step(Generations wanted) {
        while (wanted.count != 0) wanted -= advance(wanted, Seconds{1});
    }

    /// Gives back memory that only stepping needs, until the next step.
    virtual void releaseScratch() {}

    virtual void clear() = 0;
    /// Replaces every cell with a soup that fills a finite grid, or is a centred patch on the infinite one.
    virtual void seed(const Soup& soup, Size patch) = 0;
    /// Sets or clears the given cells, which must lie within the grid.
    virtual void paint(const Pattern& cells, Ink ink) = 0;

    [[nodiscard]] virtual Pattern read(const Rect& region) = 0;
    [[nodiscard]] Pattern readAll() { return read(grid_.bounds()); }
    [[nodiscard]] virtual std::uint64_t population() = 0;
    /// Differs, all but surely, if any cell does. It means something only to the engine that gave it.
    [[nodiscard]] virtual std::uint64_t fingerprint();
    /// A rectangle around the live cells, with less than 1% to spare.
    [[nodiscard]] virtual Rect extent();
    /// Overwrites the patch's part of the image.
    virtual void reduce(const DensityPatch& patch, DensityImage& image) = 0;

private:
    Grid grid_;
    Rule rule_;
};

}  // namespace lifescope
