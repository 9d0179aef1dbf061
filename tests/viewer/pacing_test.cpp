// The real pacer, viewer and slicing, on a clock, a device and a display that are all pretence.

#include <cmath>
#include <thread>

#include "engines/dense_engine.hpp"
#include "support/viewing.hpp"
#include "viewer/frame_pacer.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("pacing");

/// Does what it is given in order, while the processor's clock runs on.
struct FakeDevice {
    Seconds clock{1000};
    Seconds freeAt{};
    Seconds busy{};
    Seconds longestBacklog{};

    Pending<Seconds> queue(Seconds cost) {
        clock += Seconds{20e-6};
        freeAt = std::max(freeAt, clock) + cost;
        busy += cost;
        longestBacklog = std::max(longestBacklog, freeAt - clock);
        return {[this, done = freeAt] { return clock >= done; },
                [this, cost, done = freeAt] {
                    clock = std::max(clock, done);
                    return cost;
                }};
    }
};

class FakeEngine final : public DenseEngine {
public:
    static constexpr Coordinate side = 1024;

    FakeEngine(FakeDevice& device, Seconds generation)
        : DenseEngine(torus(side, side), {}), device_(device), generation_(generation) {}

    [[nodiscard]] EngineKind kind() const override { return EngineKind::compute; }
    [[nodiscard]] std::string device() const override { return "fake"; }
    [[nodiscard]] Bytes memory() const override { return {}; }
    std::unique_ptr<Engine> quickCopy() override {
        return std::make_unique<FakeEngine>(device_, generation_);
    }
    [[nodiscard]] bool onDevice() const override { return true; }
    Population population() override { return summarise(Summary::population).await().value; }
    void reduce(const DensityPatch& /*patch*/, DensityImage& /*image*/) override {}

    Pending<Summarised> summarise(Summary /*summary*/) override {
        const Pending<Seconds> cost = device_.queue(Seconds{50e-6});
        return {cost.ready, [cost, value = ++summaries_] { return Summarised{value, cost.await()}; }};
    }

private:
    Pass beginPass(Generations wanted) override { return {std::min(wanted, Generations{8}), side, 64}; }
    void stepRows(const Pass& pass, Rows rows) override {
        slice_ += generation_ * static_cast<double>(pass.depth.count * (rows.end - rows.begin)) / side;
    }
    void endPass(const Pass& /*pass*/) override {}
    Pending<Seconds> timed(const std::function<void()>& slice) override {
        slice_ = {};
        slice();
        return device_.queue(slice_);
    }
    void fill(const Soup& /*soup*/) override {}
    void download(const Rect& /*region*/, std::span<Block> blocks) override {
        std::ranges::fill(blocks, Block{});
    }
    void upload(const Rect& /*region*/, std::span<const Block> /*blocks*/) override {}

    FakeDevice& device_;
    Seconds generation_;
    Seconds slice_{};
    std::uint64_t summaries_ = 0;
};

class FakeSource final : public EngineSource {
public:
    FakeSource(FakeDevice& device, Seconds generation) : device_(device), generation_(generation) {}

    std::unique_ptr<Engine> make(EngineKind /*kind*/, const Grid& /*grid*/, const Rule& /*rule*/) override {
        return std::make_unique<FakeEngine>(device_, generation_);
    }
    [[nodiscard]] bool suits(EngineKind /*kind*/, const Grid& /*grid*/, const Rule& /*rule*/) const override {
        return true;
    }
    [[nodiscard]] std::string_view nameOf(EngineKind /*kind*/) const override { return "fake"; }

private:
    FakeDevice& device_;
    Seconds generation_;
};

enum class Swap {
    waitsForBlank,
    /// It returns at once, and the device then waits for the blank, as NVIDIA's does.
    leavesDeviceWaiting,
    ignoresDisplay,
};

class FakeDisplay final : public Display {
public:
    static constexpr Seconds drawingCost{0.0003};

    FakeDisplay(FakeDevice& device, double rate, Swap swap) : device_(device), rate_(rate), swap_(swap) {}

    [[nodiscard]] Seconds now() const override { return device_.clock; }
    void sleepUntil(Seconds time) override {
        constexpr Seconds oversleeping{0.0003};
        device_.clock = std::max(device_.clock, time) + oversleeping;
        ++sleeps;
    }
    [[nodiscard]] int framesPerSecond() const override { return static_cast<int>(rate_); }
    Pending<Seconds> draw() override {
        device_.clock += Seconds{0.0002};
        return device_.queue(drawingCost);
    }
    void swap() override {
        if (swap_ == Swap::ignoresDisplay) return;
        blank_ = std::max(blank_ + 1, std::ceil(device_.freeAt.count() * rate_));
        (swap_ == Swap::waitsForBlank ? device_.clock : device_.freeAt) = Seconds{blank_ / rate_};
    }

    int sleeps = 0;

private:
    FakeDevice& device_;
    double rate_;
    Swap swap_;
    double blank_ = 0;
};

/// What 600 frames came to, once the first few had settled the estimates.
struct Tally {
    double framesPerSecond = 0;
    std::vector<std::uint64_t> steps;
    double deviceShare = 0;
    Seconds longestBacklog{};
    int sleeps = 0;
};

Tally tallyOf(double rate, Swap swap, Speed speed, Seconds generation,
              FramePacer::Limit limit = FramePacer::Limit::display) {
    FakeDevice device;
    FakeDisplay display(device, rate, swap);
    FramePacer pacer(display);
    FakeSource source(device, generation);
    TestViewer viewer({torus(FakeEngine::side, FakeEngine::side)}, {.speed = std::move(speed)}, source);
    viewer.camera().setScreen({16, 16});
    const auto runFrame = [&] {
        const Generation before = viewer.frame().generation;
        pacer.runFrame(limit, std::bind_front(&Viewer::update, &viewer));
        return before.until(viewer.frame().generation).nearest<std::uint64_t>();
    };
    for (int frame = 0; frame < 30; ++frame) runFrame();

    constexpr int frames = 600;
    const FakeDevice start = device;
    device.longestBacklog = {};
    display.sleeps = 0;
    Tally tally;
    for (int frame = 0; frame < frames; ++frame) tally.steps.push_back(runFrame());
    tally.framesPerSecond = frames / (device.clock - start.clock).count();
    tally.deviceShare = (device.busy - start.busy) / (device.clock - start.clock);
    tally.longestBacklog = device.longestBacklog;
    tally.sleeps = display.sleeps;
    return tally;
}

void forEachDisplay(const std::function<void(double rate, Swap swap)>& check) {
    for (const double rate : {60.0, 59.94, 60.05, 144.0, 240.0}) {
        for (const Swap swap : {Swap::waitsForBlank, Swap::leavesDeviceWaiting, Swap::ignoresDisplay}) {
            CAPTURE(rate);
            CAPTURE(static_cast<int>(swap));
            check(rate, swap);
        }
    }
}

TEST_CASE("a step that the device has time for is taken whole in every frame, at the display's rate") {
    forEachDisplay([](double rate, Swap swap) {
        for (const double load : {0.01, 0.5, 0.85}) {
            for (const std::uint64_t step : {1, 100}) {
                CAPTURE(load);
                CAPTURE(step);
                const Tally tally = tallyOf(rate, swap, {Speed::Unit::perFrame, {step}},
                                            Seconds{load / rate / static_cast<double>(step)});
                const bool paced = swap != Swap::ignoresDisplay;
                CHECK(tally.framesPerSecond ==
                      doctest::Approx(paced ? rate : std::floor(rate)).epsilon(0.0005));
                CHECK(std::ranges::count(tally.steps, step) == std::ssize(tally.steps));
                CHECK((tally.sleeps == 0) == paced);
            }
        }
    });
}

TEST_CASE("flat out, or with a step that is too long, the device is kept busy and the frames keep coming") {
    forEachDisplay([](double rate, Swap swap) {
        for (const Speed& speed : {Speed::ladder().back(), Speed{Speed::Unit::perFrame, {1'000'000}}}) {
            for (const Seconds generation : {Seconds{1e-5}, Seconds{1e-4}}) {
                const Tally tally = tallyOf(rate, swap, speed, generation);
                CHECK(tally.framesPerSecond > 0.99 * std::floor(rate));
                CHECK(tally.deviceShare > 0.75);
                CHECK(tally.longestBacklog < Seconds{3 / rate});
            }
        }
    });
}

TEST_CASE("with no limit the device is never left idle, and nothing sleeps") {
    const Tally tally = tallyOf(60, Swap::ignoresDisplay, {}, Seconds{0.001}, FramePacer::Limit::none);
    CHECK(tally.deviceShare > 0.99);
    CHECK(tally.sleeps == 0);
}

TEST_CASE("while it runs, a count is taken in at a later frame, and is not waited for") {
    FakeDevice device;
    FakeSource source(device, Seconds{0.001});
    TestViewer viewer({torus(FakeEngine::side, FakeEngine::side)}, {}, source);
    // Counts are throttled by the real clock.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    viewer.update({}, Seconds{0.01});
    CHECK(viewer.frame().counts->size() == 1);
    CHECK(device.clock < device.freeAt);

    device.clock = device.freeAt;
    viewer.update({}, Seconds{0.01});
    CHECK(viewer.frame().generation.number == 2);
    CHECK(viewer.frame().counts->back().generation.number == 1);
}

}  // namespace
}  // namespace lifescope::testing
