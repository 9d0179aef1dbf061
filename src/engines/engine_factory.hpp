#pragma once

#include <memory>

#include "core/engine.hpp"
#include "core/memory.hpp"
#include "engines/simd/workers.hpp"

namespace lifescope {

namespace gl {
class Context;
}

struct EngineSettings {
    ThreadCount threads = ThreadCount::all();
    /// For the sparse engine.
    Bytes memoryLimit{machineMemory().count / 2};
};

/// Makes engines, and chooses among them.
class EngineFactory {
public:
    /// With no context, it makes a headless one if an engine needs it.
    explicit EngineFactory(const EngineSettings& settings = {},
                           std::shared_ptr<gl::Context> context = nullptr);

    /// An empty engine. A kind that is named is used or refused, never swapped.
    std::unique_ptr<Engine> make(EngineKind kind, const Grid& grid, const Rule& rule);

    /// Refuses if there is no GL.
    const std::shared_ptr<gl::Context>& context();

private:
    std::unique_ptr<Engine> makeFastest(const Grid& grid, const Rule& rule);
    std::unique_ptr<Engine> makeOnGpu(EngineKind kind, const Grid& grid, const Rule& rule);

    EngineSettings settings_;
    std::shared_ptr<gl::Context> context_;
};

}  // namespace lifescope
