#pragma once

#include "engines/engine_factory.hpp"
#include "engines/gpu/kernel.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {

/// One for the whole program, so that there is one GL context. If none can be had, tests that need it fail.
EngineFactory& factory();

/// By the reference stepper. Along an endless side it runs a grid too large for the pattern to feel the
/// edges.
Pattern referenceAfter(const Pattern& cells, const Grid& grid, const Rule& rule, Generations count,
                       const Generation& from = {});

/// The engine suite. Each part compares an engine, cell for cell, with the reference stepper.
using EngineOn = std::function<std::unique_ptr<Engine>(const Grid&, const Rule&)>;
/// Makes GPU engines that keep to one kernel.
EngineOn onKernel(const KernelRecipe& recipe);
EngineOn onKernel(const std::function<KernelRecipe(const Rule&)>& recipeFor);
void checkAllNeighbourhoods(Engine& engine);
void checkSoup(Engine& engine, std::uint64_t seed, std::initializer_list<std::uint64_t> steps);
void checkAwkwardSizes(const EngineOn& make);
void checkRules(const EngineOn& make, int randomRules);
/// Generations, History and Super.
void checkStates(const EngineOn& make, std::span<const Grid> grids);
void checkGluedGrids(const EngineOn& make);
void checkEditing(Engine& engine);
void checkDensities(Engine& engine);
void checkShapedSoups(Engine& engine);
void checkSlicing(Engine& engine);
/// Worlds of ash, in which gliders cross quiet regions and seams, and edits land. They are too large for the
/// reference stepper, so they are compared with a CPU engine that is kept awake.
void checkQuietWorlds(const EngineOn& make);
void checkFiniteEngine(const EngineOn& make, int randomRules);

/// For grids too large for the reference stepper: against the CPU engine, and that against the reference in
/// windows at the corners, where the seams meet, and in the middle.
void checkLargeSoup(Engine& engine, Generations count);

}  // namespace lifescope::testing
