#pragma once

#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/cells.hpp"
#include "core/generation.hpp"
#include "core/grid.hpp"
#include "core/rule.hpp"
#include "core/view_image.hpp"

namespace lifescope {

/// engines/engine_table.cpp has a row for each.
enum class EngineKind { automatic, fragment, compute, cpu, sparse, hashlife, reference };

/// What to do to the bits of a Pattern.
enum class Ink { live, dead };

/// What a call to Engine::advance() did.
struct Advance {
    BigInteger done;
    /// How long it keeps the device busy. For a device that works on after the call, it is an estimate.
    Seconds cost{};
    /// Those of them that were not stepped.
    BigInteger skipped;
    /// Whether it could go on at once, with the rest of its budget.
    bool stoppedEarly = false;
};

/// One number made from all the cells.
enum class Summary { population, fingerprint };

struct Summarised {
    BigInteger value;
    Seconds cost{};
    /// Filled in by Engine::answer().
    Generation generation;
};

/// Holds one generation of a grid and steps it by one rule. It knows nothing of files, cameras or colours.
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
    /// About what a copy of all its cells would take.
    [[nodiscard]] virtual Bytes memoryToRead() const;
    /// Whether its cells are on a graphics device. It is then for the main thread alone, as GL is.
    [[nodiscard]] virtual bool onDevice() const { return false; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Rule& rule() const { return rule_; }
    [[nodiscard]] const Generation& generation() const { return generation_; }

    /// Works towards `wanted` more generations for about `budget`. It may complete none: unfinished work is
    /// kept for the next call. A device may still be at it on return, but does all that it is asked in order.
    Advance advance(const BigInteger& wanted, Seconds budget);
    /// How many generations' worth that unfinished work is, if it may be many.
    [[nodiscard]] virtual BigInteger underWay() const { return 0; }
    /// For a caller who knows that the cells will be the same so many generations on.
    void skip(const BigInteger& generations) { generation_ = generation_ + generations; }
    /// Waits until the device is idle.
    virtual void finish() {}
    /// Advances by exactly so many generations, however long that takes.
    void step(Generations wanted) {
        for (BigInteger left = wanted.count; left != 0;) left = left - advance(left, Seconds{1}).done;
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

    /// Refuses if it could not hold these cells in place of its own.
    virtual void requireRoomFor(const Cells& /*cells*/) const {}
    /// Whether it could also step them, once given them afresh. That can take more room than they had.
    [[nodiscard]] virtual bool couldStepFrom(const Cells& /*cells*/) const { return true; }
    /// Empties it, for cells of another time.
    void restartAt(const Generation& generation);
    virtual void clear() = 0;
    /// Replaces every cell with a soup that fills a finite grid, or is a centred patch on the infinite one.
    virtual void seed(const Soup& soup, Size patch) = 0;
    /// Sets or clears the given bits, which must lie within the grid.
    virtual void paint(const Pattern& cells, Ink ink) = 0;
    /// The same for cells in any form. It may refuse a tree, and has then changed nothing.
    virtual void apply(const Cells& cells, Ink ink);

    [[nodiscard]] virtual Pattern read(const Rect& region) = 0;
    [[nodiscard]] Pattern readAll() { return read(grid_.bounds()); }
    /// A region at any distance, or else all of them, in whichever form is cheapest.
    [[nodiscard]] virtual Cells gather(const std::optional<BigRect>& region) {
        return region ? read(narrowed(*region)) : readAll();
    }
    /// The cells that are not empty.
    [[nodiscard]] virtual Population population() = 0;
    /// Differs, all but surely, if any cell does. It means something only to the engine that gave it.
    [[nodiscard]] virtual std::uint64_t fingerprint();
    /// Sets about either of those, for the cells as they are now, without waiting for a device.
    void ask(Summary summary);
    [[nodiscard]] bool asked(Summary summary) const { return questions_.contains(summary); }
    enum class Patience { none, unlimited };
    /// Hands over what was last asked for, once.
    [[nodiscard]] std::optional<Summarised> answer(Summary summary, Patience patience);

    /// The smallest rectangle around the cells.
    [[nodiscard]] virtual BigRect extent();
    /// Overwrites the patch's part of the image.
    virtual void reduce(const DensityPatch& patch, DensityImage& image) = 0;
    [[nodiscard]] virtual ViewImage render(const ViewRequest& request, Delivery delivery);

protected:
    /// advance(), but for counting the generations. It returns the cost. If it throws, the cells are `done`
    /// generations on.
    virtual Seconds work(const BigInteger& wanted, Seconds budget, BigInteger& done) = 0;
    [[nodiscard]] virtual Pending<Summarised> summarise(Summary summary);

private:
    struct Question {
        Generation generation;
        Pending<Summarised> answer;
    };

    Grid grid_;
    Rule rule_;
    Generation generation_;
    std::optional<std::string> warning_;
    std::map<Summary, Question> questions_;
};

/// Where engines come from, for layers that know none of them.
class EngineSource {
public:
    EngineSource() = default;
    EngineSource(const EngineSource&) = delete;
    EngineSource& operator=(const EngineSource&) = delete;
    virtual ~EngineSource() = default;

    /// Sets about whatever would make make() hold up its thread. The future is not valid if there is nothing.
    virtual std::future<void> prepare(EngineKind /*kind*/, const Grid& /*grid*/, const Rule& /*rule*/) {
        return {};
    }
    /// An empty engine. A kind that is named is used or refused, never swapped.
    virtual std::unique_ptr<Engine> make(EngineKind kind, const Grid& grid, const Rule& rule) = 0;
    /// Whether the kind is meant for such worlds. This machine may still be unable to run it.
    [[nodiscard]] virtual bool suits(EngineKind kind, const Grid& grid, const Rule& rule) const = 0;
    [[nodiscard]] virtual std::string_view nameOf(EngineKind kind) const = 0;
};

}  // namespace lifescope
