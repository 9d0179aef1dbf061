#pragma once

#include <memory>

#include "engines/dense_engine.hpp"
#include "engines/gpu/reducer.hpp"
#include "engines/gpu/sleep_map.hpp"
#include "gl/context.hpp"

namespace lifescope {

class KernelRace;

/// What a GPU engine steps with.
struct KernelSource {
    std::shared_ptr<const Kernel> starter;
    /// Sets off a search for a faster one. It is abandoned when the engine lets go of it. May be left out.
    std::function<std::shared_ptr<KernelRace>()> race;
};

/// The form that a DeviceImage takes: an RG8 surface, which may be larger than the image.
struct SurfaceImage final : DeviceImage {
    std::optional<gl::Surface> surface;
    /// The surface is gone once this is no longer gl::resetCount().
    int resetsBefore = gl::resetCount();
};

/// Keeps the grid in a ping-pong pair of textures (texture_layout.hpp) and steps it with a kernel.
/// Seeding, counting and reducing are shaders too, so that cells leave the device only when read.
class GpuEngine final : public DenseEngine {
public:
    GpuEngine(const Grid& grid, const Rule& rule, std::shared_ptr<gl::Context> context, KernelSource source);

    /// Whether the device has room for one on this grid now.
    static bool fits(const Grid& grid, const Rule& rule, const gl::Device& device);

    [[nodiscard]] EngineKind kind() const override { return kernel_->kind(); }
    [[nodiscard]] std::string device() const override { return context_->device().renderer; }
    [[nodiscard]] Bytes memory() const override { return {2 * layout_.bytes().count}; }
    [[nodiscard]] bool onDevice() const override { return true; }
    [[nodiscard]] bool lost() const override { return resetsBefore_ != gl::resetCount() || gl::lost(); }
    /// Whether it may yet change to a faster kernel.
    [[nodiscard]] bool racing() const { return startRace_ || race_; }

    void finish() override;
    std::unique_ptr<Engine> quickCopy() override;
    Population population() override { return summarise(Summary::population).await().value; }
    std::uint64_t fingerprint() override {
        return summarise(Summary::fingerprint).await().value.nearest<std::uint64_t>();
    }
    void reduce(const DensityPatch& patch, DensityImage& image) override;
    ViewImage render(const ViewRequest& request, Delivery delivery) override;

private:
    void reduce(const DensityPatch& patch, const gl::Surface& image);
    Pending<Summarised> summarise(Summary summary) override;
    Pass beginPass(Generations wanted) override;
    void stepRows(const Pass& pass, Rows rows) override;
    void endPass(const Pass& pass) override;
    Pending<Seconds> timed(const std::function<void()>& slice) override;
    void fill(const Soup& soup) override;
    void download(const Rect& region, std::span<Block> blocks) override;
    void upload(const Rect& region, std::span<const Block> blocks) override;

    /// Once the context has been renewed, GL itself would no longer say that anything is wrong.
    void requireOwnContext() const;
    void followRace(Generations wanted);
    void renewGap();

    std::shared_ptr<gl::Context> context_;
    int resetsBefore_ = gl::resetCount();
    TextureLayout layout_;
    std::shared_ptr<const Kernel> kernel_;
    /// Until it has been called.
    std::function<std::shared_ptr<KernelRace>()> startRace_;
    std::shared_ptr<KernelRace> race_;
    int passes_ = 0;
    /// Only a race checks that a kernel skips the right cells, and so compiles the survey in the background.
    bool mayRegionsSleep_ = !startRace_;
    gl::Surface front_;
    gl::Surface back_;
    Generations gapLife_;
    Generations gapLifeLeft_;
    gl::ProgramCache seed_{"seed.frag"};
    gl::ProgramCache seam_{"seam.frag"};
    gl::ProgramCache count_{"count.frag"};
    gl::Defines aheadDefines_ =
        GpuReducer::aheadDefinesFor(context_->device().vendor, grid().topology, rule());
    SleepMap sleep_{grid(), rule(), layout_, aheadDefines_};
    GpuReducer reducer_{grid(), rule(), aheadDefines_};
    /// Each is used again once no frame holds it.
    std::vector<std::shared_ptr<SurfaceImage>> images_;
};

}  // namespace lifescope
