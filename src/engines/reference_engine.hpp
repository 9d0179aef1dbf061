#pragma once

#include <vector>

#include "core/engine.hpp"

namespace lifescope {

/// The stepper that all the others are tested against: a byte a cell, one cell at a time. It
/// shares no stepping code with them, and is plain enough to check by eye.
class ReferenceEngine final : public Engine {
public:
    ReferenceEngine(const Grid& grid, const Rule& rule);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::reference; }
    [[nodiscard]] std::string device() const override { return "CPU, one cell at a time"; }
    [[nodiscard]] Bytes memory() const override { return {cells_.size() + next_.size()}; }

    void clear() override;
    void seed(const Soup& soup, Size patch) override;
    void paint(const Pattern& cells, Ink ink) override;
    Pattern read(const Rect& region) override;
    Population population() override;
    void reduce(const DensityPatch& patch, DensityImage& image) override;

private:
    Seconds work(const BigInteger& wanted, Seconds budget, BigInteger& done) override;
    /// These take offsets from the grid's top-left cell.
    [[nodiscard]] State stateAt(Coordinate x, Coordinate y) const;
    void stepRow(Coordinate y);

    Size size_;
    std::vector<State> cells_;
    std::vector<State> next_;
    Coordinate rowsDone_ = 0;
};

}  // namespace lifescope
