#pragma once

#include <filesystem>
#include <memory>

#include "core/engine.hpp"
#include "core/memory.hpp"
#include "engines/simd/workers.hpp"

namespace lifescope {

class KernelRace;

namespace gl {
class Background;
class Context;
}  // namespace gl

struct EngineSettings {
    ThreadCount threads = ThreadCount::all();
    /// For the sparse engine.
    Bytes memoryLimit{machineMemory().count / 2};
    /// Where to keep the winners of kernel races. It is asked only if there is a race.
    std::function<std::filesystem::path()> winnersFile;
};

/// Makes engines, and chooses among them. It must outlive them.
class EngineFactory {
public:
    /// With no context, it makes a headless one if an engine needs it.
    explicit EngineFactory(EngineSettings settings = {}, std::shared_ptr<gl::Context> context = nullptr);
    EngineFactory(const EngineFactory&) = delete;
    EngineFactory& operator=(const EngineFactory&) = delete;
    ~EngineFactory();

    /// An empty engine. A kind that is named is used or refused, never swapped.
    std::unique_ptr<Engine> make(EngineKind kind, const Grid& grid, const Rule& rule);

    /// Refuses if there is no GL. A headless context is renewed if it has been lost.
    const std::shared_ptr<gl::Context>& context();
    /// Replaces a lost context. A window must first let go of what it had there.
    void renewContext();

private:
    std::unique_ptr<Engine> makeFastest(const Grid& grid, const Rule& rule);
    std::unique_ptr<Engine> makeOnGpu(EngineKind kind, const Grid& grid, const Rule& rule);
    std::shared_ptr<KernelRace> startRace(EngineKind kind, const Grid& grid, const Rule& rule);

    EngineSettings settings_;
    std::shared_ptr<gl::Context> context_;
    bool headless_;
    std::unique_ptr<gl::Background> background_;
};

}  // namespace lifescope
