#pragma once

#include <filesystem>
#include <memory>

#include "engines/engine_table.hpp"
#include "engines/simd/workers.hpp"
#include "platform/memory.hpp"

namespace lifescope {

class KernelRace;

namespace gl {
class Background;
class Context;
}  // namespace gl

struct EngineSettings {
    ThreadCount threads = ThreadCount::all();
    /// For the engines of the plane.
    Bytes memoryLimit{machineMemory().count / 2};
    /// Where to keep the winners of kernel races. It is asked only if there is a race.
    std::function<std::filesystem::path()> winnersFile;
};

/// Makes the engines of the table, and holds what they share: the settings and the GL context. It must
/// outlive them, and is for the main thread.
class EngineFactory final : public EngineSource {
public:
    /// With no context, it makes a headless one if an engine needs it.
    explicit EngineFactory(EngineSettings settings = {}, std::shared_ptr<gl::Context> context = nullptr);
    ~EngineFactory() override;

    std::future<void> prepare(EngineKind kind, const Grid& grid, const Rule& rule) override;
    std::unique_ptr<Engine> make(EngineKind kind, const Grid& grid, const Rule& rule) override;
    [[nodiscard]] bool suits(EngineKind kind, const Grid& grid, const Rule& rule) const override;
    [[nodiscard]] std::string_view nameOf(EngineKind kind) const override {
        return nameIn(engineTable(), kind);
    }

    [[nodiscard]] const EngineSettings& settings() const { return settings_; }
    /// Refuses if there is no GL. A context that has been lost is renewed.
    const std::shared_ptr<gl::Context>& context();
    /// For a window, which must let go of what it has in a lost context before that is renewed.
    void beforeRenewal(std::function<void()> letGo) { letGo_ = std::move(letGo); }
    /// Whether `automatic` would try a graphics card. Refuses if there is no GL.
    bool prefersGpu(const Grid& grid, const Rule& rule);
    /// With `automatic`, fragment and compute kernels race each other.
    std::unique_ptr<Engine> makeOnGpu(EngineKind kind, const Grid& grid, const Rule& rule);

private:
    gl::Background& background();
    std::shared_ptr<KernelRace> startRace(EngineKind kind, const Grid& grid, const Rule& rule);

    EngineSettings settings_;
    std::shared_ptr<gl::Context> context_;
    std::function<void()> letGo_;
    std::unique_ptr<gl::Background> background_;
};

}  // namespace lifescope
