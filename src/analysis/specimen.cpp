#include "analysis/specimen.hpp"

#include "core/cell_algebra.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"
#include "core/transform.hpp"

namespace lifescope {

void Specimen::requireObjects(const Rule& rule, const Grid& grid) {
    if (rule.family == Family::generations)
        throw Refusal("objects are told apart only under rules of two states, and {} has {}", rule.text(),
                      rule.states);
    if (rule.fillsTheVoid() && grid.finite())
        throw Refusal(
            "under {} empty space comes alive, so objects are told apart only on the infinite plane",
            rule.text());
}

Specimen::Specimen(const World& world) : stepper(world.rule, world.generation.parity()) {
    requireObjects(world.rule, world.grid);
    constexpr Bytes largestTree = Bytes::mebibytes(1024);
    // Moving a tree takes time, and does little to its size.
    if (const Tree* tree = world.cells.tree(); tree != nullptr && tree->memoryAsTiles() > largestTree.count)
        throw Refusal(
            "the pattern is too large to go through object by object (the limit is {} of tiles); select a "
            "part of it",
            describe(largestTree));
    if (!BigRect(Grid{}.bounds()).contains(world.cells.bounds())) origin = world.cells.bounds().centre();
    cells = translated(world.cells, -origin).expanded();
    if (!world.rule.hasMarks()) return;
    if (!restated(*cells, [](State state) { return state == Rule::boundary ? 1 : 0; }).empty())
        throw Refusal("objects cannot be told apart beside boundary cells (state {})", Rule::boundary);
    cells = std::make_shared<const Pattern>(converted(*cells, world.rule, Rule{}));
}

}  // namespace lifescope
