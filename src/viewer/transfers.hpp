#pragma once

#include <functional>

#include "core/engine.hpp"
#include "core/progress.hpp"
#include "viewer/job.hpp"

/// Moving many cells about without holding up the window. What a job refers to must outlive it.
namespace lifescope {

/// Adds the cells of a region to `cells`. On a torus the region may lie across the seams.
Job readCells(Engine& engine, Rect region, Pattern& cells, std::string_view label);

/// While this runs the engine holds only some of the cells, so `stopping` says whether that matters.
Job paintCells(Engine& engine, const Pattern& cells, Ink ink, Activity activity);

/// Runs `work` on a thread of its own. If the job is abandoned, its Progress is cancelled.
Job inBackground(std::function<void(Progress&)> work, std::string_view label);

}  // namespace lifescope
