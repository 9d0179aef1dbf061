#pragma once

#include "engines/hashlife/hashlife_engine.hpp"
#include "engines/plane/referee.hpp"
#include "engines/sparse/sparse_engine.hpp"

namespace lifescope {

/// What `auto` makes for the infinite plane. It is the sparse engine or HashLife, as a Referee says; and
/// whatever one of them refuses, the other is offered.
class PlaneEngine final : public Engine {
public:
    PlaneEngine(const Rule& rule, ThreadCount threads, Bytes memoryLimit);

    [[nodiscard]] EngineKind kind() const override { return active().kind(); }
    [[nodiscard]] std::string device() const override { return active().device(); }
    [[nodiscard]] Bytes memory() const override {
        return {sparse_.memory().count + hashLife_.memory().count};
    }
    [[nodiscard]] Bytes memoryToRead() const override { return active().memoryToRead(); }
    [[nodiscard]] BigInteger underWay() const override { return active().underWay(); }

    void releaseScratch() override { active().releaseScratch(); }
    void requireRoomFor(const Cells& cells) const override {
        (suitsTiles(cells) ? static_cast<const Engine&>(sparse_) : hashLife_).requireRoomFor(cells);
    }
    [[nodiscard]] bool couldStepFrom(const Cells& cells) const override {
        return hashLife_.couldStepFrom(cells);
    }
    void clear() override { restartOn(EngineKind::sparse); }
    void seed(const Soup& soup, Size patch) override;
    void paint(const Pattern& cells, Ink ink) override { apply(cells, ink); }
    void apply(const Cells& cells, Ink ink) override;
    Pattern read(const Rect& region) override { return active().read(region); }
    Cells gather(const std::optional<BigRect>& region) override { return active().gather(region); }
    Population population() override { return active().population(); }
    BigRect extent() override { return active().extent(); }
    void reduce(const DensityPatch& patch, DensityImage& image) override { active().reduce(patch, image); }
    ViewImage render(const ViewRequest& request, Delivery delivery) override;

private:
    Seconds work(const BigInteger& wanted, Seconds budget, BigInteger& done) override;
    /// Returns the generations done.
    BigInteger takeSlice(const BigInteger& wanted, Seconds budget);
    /// Hands over to the other engine, if the referee calls for that after a slice of so many generations.
    void judge(const BigInteger& slice, const BigInteger& remaining);
    [[nodiscard]] bool onTiles() const { return referee_.inCharge() == EngineKind::sparse; }
    [[nodiscard]] const Engine& active() const {
        return onTiles() ? static_cast<const Engine&>(sparse_) : hashLife_;
    }
    [[nodiscard]] Engine& active() { return onTiles() ? static_cast<Engine&>(sparse_) : hashLife_; }
    [[nodiscard]] static bool suitsTiles(const Cells& cells);
    [[nodiscard]] std::optional<double> countTiles();
    [[nodiscard]] bool tilesCouldHold(double tiles);
    void restartOn(EngineKind kind);
    /// Returns false, with nothing changed, if the other could not take the cells.
    bool handOver();

    Bytes memoryLimit_;
    SparseEngine sparse_;
    HashLifeEngine hashLife_;
    Referee referee_;
    /// The other engine has refused these cells, or could not step them.
    bool hasNoRival_ = false;
    bool steppedSincePicture_ = false;
};

}  // namespace lifescope
