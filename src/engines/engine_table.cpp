#include "engines/engine_table.hpp"

#include "core/refusal.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/engine_factory.hpp"
#include "engines/plane/plane_engine.hpp"
#include "engines/reference_engine.hpp"
#include "gl/context.hpp"

namespace lifescope {
namespace {

using Made = std::unique_ptr<Engine>;

std::string_view onlyFinite(const Grid& grid, const Rule& /*rule*/) {
    return grid.finite() ? "" : "runs only finite grids; give it a --size";
}

std::string_view onlyInfinite(const Grid& grid, const Rule& /*rule*/) {
    return grid.finite() ? "runs only the infinite plane (--topology infinite), tubes and strips" : "";
}

std::string_view onlyPlane(const Grid& grid, const Rule& /*rule*/) {
    return grid == Grid{} ? "" : "runs only the infinite plane (--topology infinite)";
}

template <EngineKind Kind>
Made makeOnGpu(EngineFactory& factory, const Grid& grid, const Rule& rule) {
    return factory.makeOnGpu(Kind, grid, rule);
}

/// On the plane, both of its engines. Elsewhere a graphics card if one is worth using, and otherwise the
/// first row for the processor that suits.
Made makeFastest(EngineFactory& factory, const Grid& grid, const Rule& rule) {
    if (grid == Grid{})
        return std::make_unique<PlaneEngine>(rule, factory.settings().threads,
                                             factory.settings().memoryLimit);
    bool hasGpu = false;
    std::string whyNotGpu;
    try {
        hasGpu = factory.prefersGpu(grid, rule);
        if (hasGpu) return factory.makeOnGpu(EngineKind::automatic, grid, rule);
    } catch (const Refusal& refusal) {
        whyNotGpu = refusal.what();
    }
    const EngineSpec* spec = &specOf(EngineKind::cpu);
    while (!spec->whyNot(grid, rule).empty() && spec != &engineTable().back()) ++spec;
    Made engine = factory.make(spec->value, grid, rule);
    if (hasGpu) engine->warn(fmt::format("using the {} engine: {}", spec->name, whyNotGpu));
    return engine;
}

constexpr auto engineSpecs = std::to_array<EngineSpec>({
    {"auto", EngineKind::automatic, [](const Grid&, const Rule&) { return std::string_view(); }, makeFastest},
    {"fragment", EngineKind::fragment, onlyFinite, makeOnGpu<EngineKind::fragment>},
    {"compute", EngineKind::compute, onlyFinite, makeOnGpu<EngineKind::compute>},
    {"cpu", EngineKind::cpu, onlyFinite,
     [](EngineFactory& factory, const Grid& grid, const Rule& rule) -> Made {
         return std::make_unique<CpuEngine>(grid, rule, factory.settings().threads);
     }},
    {"sparse", EngineKind::sparse, onlyInfinite,
     [](EngineFactory& factory, const Grid& grid, const Rule& rule) -> Made {
         return std::make_unique<SparseEngine>(grid, rule, factory.settings().threads,
                                               factory.settings().memoryLimit);
     }},
    {"hashlife", EngineKind::hashlife, onlyPlane,
     [](EngineFactory& factory, const Grid&, const Rule& rule) -> Made {
         return std::make_unique<HashLifeEngine>(rule, factory.settings().threads,
                                                 factory.settings().memoryLimit);
     }},
    {"reference", EngineKind::reference, onlyFinite,
     [](EngineFactory&, const Grid& grid, const Rule& rule) -> Made {
         return std::make_unique<ReferenceEngine>(grid, rule);
     }},
});

}  // namespace

std::span<const EngineSpec> engineTable() {
    return engineSpecs;
}

const EngineSpec& specOf(EngineKind kind) {
    return *std::ranges::find(engineSpecs, kind, &EngineSpec::value);
}

}  // namespace lifescope
