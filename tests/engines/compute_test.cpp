#include "engines/gpu/compute_kernel.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_choice.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("compute");

std::unique_ptr<Engine> withShape(const ComputeShape& shape, const Grid& grid, const Rule& rule) {
    return std::make_unique<GpuEngine>(grid, rule, factory().context(),
                                       std::make_unique<ComputeKernel>(shape));
}

TEST_CASE("the compute kernel passes the engine suite") {
    // Small, so that it compiles quickly and even small grids have many seams.
    checkFiniteEngine(
        [](const Grid& grid, const Rule& rule) {
            return withShape({2, 4, 2, 6, 4}, grid, rule);
        },
        1);
}

TEST_CASE("every shape is exact across its tiles' and workgroups' seams, for steps that it does not divide") {
    for (const ComputeShape& shape : ComputeShape::suitedTo(factory().context()->device())) {
        INFO(shape.text());
        // A soup straddles every seam. These have more than two workgroups each way, and end within one.
        const Size size{(2 * shape.keptColumns() + 1) * cellsPerBlock + 37,
                        std::max(2 * shape.keptRows(), 300) + 11};
        for (const Topology topology : {Topology::torus, Topology::bounded})
            checkLargeSoup(*withShape(shape, {topology, size}, {}), {83});
    }
}

TEST_CASE("the engine that --engine compute gives is exact, and never shows part of a generation") {
    const auto engine = factory().make(EngineKind::compute, torus(8191, 4099), {});
    CHECK(engine->kind() == EngineKind::compute);
    checkSlicing(*engine);
    checkSoup(*factory().make(EngineKind::compute, torus(39, 24), {}), 1, {1, 150});
}

/// Quick, because it does nothing.
class IdleKernel final : public Kernel {
public:
    [[nodiscard]] EngineKind kind() const override { return EngineKind::reference; }
    [[nodiscard]] Generations depthFor(Generations wanted) const override { return wanted; }
    [[nodiscard]] Coordinate texelRowsTogether() const override { return 1; }
    void run(const Job& /*job*/) override {}
};

TEST_CASE("the race goes to the fastest kernel that is right") {
    const auto winner = [](Seconds budget) {
        Kernels kernels;
        kernels.push_back(std::make_unique<IdleKernel>());
        // Nearly all halo.
        kernels.push_back(std::make_unique<ComputeKernel>(ComputeShape{1, 4, 2, 18, 32}));
        kernels.push_back(std::make_unique<FragmentKernel>());
        return fastestKernel(std::move(kernels), factory().context(), torus(2048, 1024), {}, budget)->kind();
    };
    CHECK(winner(Seconds{0}) == EngineKind::compute);
    // A real GPU may run even that shape faster than fragments.
    const EngineKind best = winner(Seconds{600});
    CHECK((best == EngineKind::fragment ||
           (best == EngineKind::compute && !factory().context()->device().software)));
}

}  // namespace
}  // namespace lifescope::testing
