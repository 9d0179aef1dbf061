#include <thread>

#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_race.hpp"
#include "support/engines.hpp"
#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("race");

/// Does the work of the fragment kernel so many times over. With none, it is quick and wrong.
class RepeatingKernel final : public Kernel {
public:
    RepeatingKernel(std::shared_ptr<const Kernel> inner, int times)
        : inner_(std::move(inner)), times_(times) {}

    [[nodiscard]] EngineKind kind() const override { return inner_->kind(); }
    [[nodiscard]] Generations depthFor(Generations wanted) const override { return inner_->depthFor(wanted); }
    [[nodiscard]] Coordinate texelRowsTogether(Generations /*depth*/) const override { return 8; }
    void run(const Job& job) const override {
        for (int time = 0; time < times_; ++time) inner_->run(job);
    }

private:
    std::shared_ptr<const Kernel> inner_;
    int times_;
};

struct Meeting {
    Sandbox sandbox;
    std::vector<std::string> compiled;

    KernelRecipe repeating(const std::string& name, int times) {
        return {name, [=, this](Topology topology, const Rule& rule) {
                    compiled.push_back(name);
                    if (times < 0) throw Refusal("cannot compile {}", name);
                    return std::make_shared<RepeatingKernel>(
                        fragmentKernel(gl::Vendor::software, {1}).compile(topology, rule), times);
                }};
    }

    KernelRace::Standing race(
        int timesForFast = 1, const std::function<bool()>& abandoned = [] { return false; }) {
        compiled.clear();
        KernelRace race({repeating("idle", 0), repeating("slow", 12), repeating("broken", -1),
                         repeating("fast", timesForFast), repeating("slower", 16)},
                        torus(2048, 1024), {}, RaceWinners(sandbox / "winners"));
        race.run(factory().context(), abandoned);
        return race.standing();
    }
};

TEST_CASE("the race goes to the fastest kernel that is right, and the next time only that is compiled") {
    Meeting meeting;
    meeting.sandbox.write("winners", "\xFF damaged\n\t\n");
    const KernelRace::Standing first = meeting.race();
    CHECK(first.over);
    REQUIRE(first.leader.has_value());
    CHECK(first.leader->name == "fast");
    REQUIRE(first.faults.size() == 2);
    CHECK_SAYS(first.faults[0], "gives wrong cells with the kernel \"idle\"");
    CHECK_SAYS(first.faults[1], "cannot compile broken");

    CHECK(meeting.race().faults.empty());
    CHECK(meeting.compiled == std::vector<std::string>{"fast"});

    // A winner is not taken on trust.
    const KernelRace::Standing spoilt = meeting.race(0);
    REQUIRE(spoilt.leader.has_value());
    CHECK(spoilt.leader->name.starts_with("slow"));
    CHECK_SAYS(spoilt.faults.at(0), "\"fast\"");
}

TEST_CASE("a trial grid's texture is like the real one's in all that a driver specialises on") {
    const auto traits = [](const Grid& grid) {
        const TextureLayout layout(grid, {});
        return std::array{std::has_single_bit<std::uint64_t>(layout.texels.width),
                          std::has_single_bit<std::uint64_t>(layout.texels.height),
                          layout.texels.width > layout.whollyInGrid.width,
                          layout.texels.height > layout.whollyInGrid.height};
    };
    for (const Grid& grid : {torus(8192, 8192), torus(1920, 1080), torus(8000, 4096), torus(1, 1001),
                             bounded(8192, 8191), bounded(4000, 3000)})
        CHECK(traits(trialGridFor(grid, {}, {4, 32})) == traits(grid));
}

TEST_CASE("a race that is abandoned compiles no more, and records no winner") {
    Meeting meeting;
    meeting.race(1, [&] { return meeting.compiled.size() == 2; });
    CHECK(meeting.compiled.size() == 2);
    CHECK(meeting.sandbox.files().empty());
}

TEST_CASE("an engine steps on while a faster kernel is made, and is exact across the change") {
    const Grid grid = torus(2051, 1031);
    for (const Rule& rule : {Rule{}, Rule::of("1357", "1357")}) {
        const auto engine = factory().make(EngineKind::fragment, grid, rule);
        const auto judge = factory().make(EngineKind::cpu, grid, rule);
        for (Engine* each : {engine.get(), judge.get()}) each->seed({1}, grid.size);
        Generations done;
        const auto& onDevice = dynamic_cast<GpuEngine&>(*engine);
        CHECK(onDevice.racing());
        for (const Stopwatch watch; onDevice.racing();
             std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
            REQUIRE(watch.elapsed() < Seconds{300});
            done.count += engine->advance(1000, Seconds{0.001}).done.nearest<std::uint64_t>();
        }
        // Only the deep kernel goes 4 generations at a time.
        Generations pass;
        while (pass.count == 0) pass = {engine->advance(1000, Seconds{0}).done.nearest<std::uint64_t>()};
        CHECK(pass.count % 4 == 0);
        judge->step(done + pass);
        CHECK(engine->readAll() == judge->readAll());
        CHECK_FALSE(engine->takeWarning());
    }
}

}  // namespace
}  // namespace lifescope::testing
