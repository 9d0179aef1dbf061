#pragma once

#include <optional>
#include <vector>

#include "engines/gpu/kernel.hpp"
#include "gl/context.hpp"

namespace lifescope {

/// The parameters of shaders/step.comp.
struct ComputeShape {
    /// What one invocation holds, in blocks of 128 cells and in rows (a multiple of 4).
    int tileWidth = 0;
    int tileHeight = 0;
    /// The workgroup, in invocations.
    int groupWidth = 0;
    int groupHeight = 0;
    /// The rows of halo, which is the most generations a dispatch. A multiple of 4, up to 64.
    int halo = 0;
    /// How a tile's left and right cells are shared.
    enum class Sides { planes, packed } sides = Sides::planes;

    [[nodiscard]] constexpr int keptColumns() const { return groupWidth * tileWidth - 1; }
    [[nodiscard]] constexpr int keptRows() const { return groupHeight * tileHeight - 2 * halo; }
    [[nodiscard]] constexpr int invocations() const { return groupWidth * groupHeight; }
    [[nodiscard]] constexpr bool packed() const { return sides == Sides::packed; }
    /// What an invocation writes to shared memory: its two outer rows, and its two sides.
    [[nodiscard]] constexpr int sharedWrites() const {
        return 2 * tileWidth + 2 * (packed() ? sideWords() : tileHeight / 4);
    }
    [[nodiscard]] constexpr int sideWords() const { return packed() ? (tileHeight + 31) / 32 : tileHeight; }
    [[nodiscard]] constexpr Bytes sharedMemory() const {
        const int words = 2 * tileWidth * planesPerBlock + 2 * sideWords();
        return {sizeof(std::uint32_t) * words * invocations()};
    }

    /// Operations for each 32 cells that are kept, under B3/S23 on a torus, on a GPU that has three-input
    /// gates and funnel shifts. docs/performance.md goes through it.
    [[nodiscard]] constexpr double operationsPerWord() const {
        const int blocks = tileWidth * tileHeight;
        const int summedBlocks = tileWidth * (tileHeight + 2);
        const int gates = planesPerBlock * (2 * summedBlocks + 6 * blocks);
        const int shifts = 2 * summedBlocks + (packed() ? 4 * tileHeight : 0);
        const int exchange = 2 * sharedWrites() + 4 + 2;  // Writes and reads; four corners; two barriers.
        const int loop = 3;
        // Once a dispatch: a load and a store for each block, at three more operations each for the address;
        // and the halo's second load, with four gates to join it.
        const int traffic = 8 * blocks + 8 * tileHeight;
        const double perGeneration = gates + shifts + exchange + loop + static_cast<double>(traffic) / halo;
        return perGeneration * invocations() / (planesPerBlock * keptColumns() * keptRows());
    }

    /// As in "2x16 tile, 8x16 group, depth 8".
    [[nodiscard]] std::string text() const;

    /// The shapes worth trying on the device, the likeliest first. Refuses a device without GL 4.3.
    static std::vector<ComputeShape> suitedTo(const gl::Device& device);
};

/// Steps with shaders/step.comp, which keeps cells in registers for many generations.
class ComputeKernel final : public Kernel {
public:
    explicit ComputeKernel(const ComputeShape& shape) : shape_(shape) {}

    [[nodiscard]] EngineKind kind() const override { return EngineKind::compute; }
    [[nodiscard]] Generations depthFor(Generations wanted) const override;
    [[nodiscard]] Coordinate texelRowsTogether() const override;
    void run(const Job& job) override;

private:
    ComputeShape shape_;
    gl::ProgramCache programs_{"step.comp"};
};

}  // namespace lifescope
