#pragma once

#include "core/engine.hpp"
#include "core/progress.hpp"
#include "simulation/main_thread.hpp"

namespace lifescope {

/// Owns an engine, and sees that it is used on the right thread: the main one if it is on a graphics device,
/// and otherwise the caller's. Many cells go in and out a few milliseconds' worth at a time.
class EngineHost {
public:
    EngineHost(MainThread& mainThread, std::unique_ptr<Engine> engine)
        : mainThread_(mainThread), engine_(std::move(engine)) {}
    EngineHost(const EngineHost&) = delete;
    EngineHost& operator=(const EngineHost&) = delete;
    ~EngineHost();

    /// For what an engine can say without its device.
    [[nodiscard]] const Engine& facts() const { return *engine_; }
    /// Throws DeviceLost if the engine's cells are gone.
    void use(const std::function<void(Engine&)>& work);

    /// These two cannot be cancelled.
    void load(const Cells& cells, const Generation& generation, const Progress& progress);
    void paint(const Cells& cells, Ink ink, const Progress& progress);

    /// Null unless the engine can be copied at once.
    [[nodiscard]] std::unique_ptr<EngineHost> quickCopy();

private:
    MainThread& mainThread_;
    std::unique_ptr<Engine> engine_;
};

/// Reads a region, or else all the cells, out of an engine, which must stand still until it has done. On a
/// torus the region may lie across the seams.
class CellReader {
public:
    CellReader(EngineHost& engine, const std::optional<BigRect>& region = std::nullopt);

    [[nodiscard]] bool done() const { return next_ == std::max<std::size_t>(bands_.size(), 1); }
    void readSome();
    /// Reads the rest.
    Cells finish(const Progress& progress);

private:
    EngineHost& engine_;
    std::optional<BigRect> region_;
    /// With none, the engine gathers them in one go.
    std::vector<Grid::Piece> bands_;
    std::size_t next_ = 0;
    Pattern tiles_;
    Cells gathered_;
};

}  // namespace lifescope
