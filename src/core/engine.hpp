#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/density.hpp"
#include "core/grid.hpp"
#include "core/pattern.hpp"
#include "core/pending.hpp"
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

/// What a call to Engine::advance() did.
struct Advance {
    Generations done;
    /// How long it keeps the device busy. For a device that works on after the call, it is an estimate.
    Seconds cost{};
};

/// One number made from all the cells.
enum class Summary { population, fingerprint };

struct Summarised {
    std::uint64_t value = 0;
    Seconds cost{};
};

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

    /// Works towards `wanted` more generations for about `budget`. It may complete none: unfinished work is
    /// kept for the next call. A device may still be at it on return, but does all that it is asked in order.
    virtual Advance advance(Generations wanted, Seconds budget) = 0;
    /// Waits until the device is idle.
    virtual void finish() {}
    /// Advances by exactly so many generations, however long that takes.
    void step(Generations wanted) {
        while (wanted.count != 0) wanted -= advance(wanted, Seconds{1}).done;
        finish();
    }

    /// Whether its cells went in a reset of its device. Such an engine throws DeviceLost, or does nothing.
    [[nodiscard]] virtual bool lost() const { return false; }
    /// Leaves a message for the user, about something that has not stopped the engine.
    void warn(const std::string& text) { warning_ = warning_ ? *warning_ + "; " + text : text; }
    [[nodiscard]] std::optional<std::string> takeWarning() { return std::exchange(warning_, std::nullopt); }

    /// An engine with the same cells, to be read while this one runs on; or null, if that would take long.
    [[nodiscard]] virtual std::unique_ptr<Engine> quickCopy() { return nullptr; }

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
    /// Either of those, of the cells as they are now, without waiting for a device.
    [[nodiscard]] virtual Pending<Summarised> summarise(Summary summary);
    /// A rectangle around the live cells, with less than 1% to spare.
    [[nodiscard]] virtual Rect extent();
    /// Overwrites the patch's part of the image.
    virtual void reduce(const DensityPatch& patch, DensityImage& image) = 0;

private:
    Grid grid_;
    Rule rule_;
    std::optional<std::string> warning_;
};

}  // namespace lifescope
