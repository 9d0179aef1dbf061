// The commands that find something out about the cells.

#include "analysis/specimen.hpp"
#include "simulation/command_runner.hpp"
#include "simulation/settling_search.hpp"

namespace lifescope {

using namespace command;

void CommandRunner::perform(const Settle& settle) {
    outcome_.period = searchForSettling(world_, settle.cap, progress_,
                                        [&](const Generation& goal) { perform(Seek{goal}); });
}

void CommandRunner::perform(const Measure& measure) {
    if (measure.region)
        outcome_.bounds = cellsIn(measure.region).bounds();
    else if (const Cells* cells = world_.unloadedCells())
        outcome_.bounds = cells->bounds();
    else
        world_.use(progress_, [&](Engine& engine) { outcome_.bounds = engine.extent(); });
}

void CommandRunner::perform(const Identify& question) {
    Specimen::requireObjects(world_.rule(), world_.grid());
    const BigPoint origin = question.near.value_or(question.region.centre());
    const World part{.rule = world_.rule(),
                     .generation = world_.generation(),
                     .cells = translated(cellsIn(question.region), -origin)};
    progress_.labelled("Identifying").inBackground([&](const Progress& progress) {
        const Specimen specimen(part);
        const Pattern object =
            question.near ? objectNear({}, *specimen.cells, specimen.stepper, progress) : Pattern();
        outcome_.identity = identify(question.near ? object : *specimen.cells, specimen.stepper, progress);
        outcome_.bounds = BigRect(outcome_.identity.bounds).moved(origin + specimen.origin);
    });
}

void CommandRunner::perform(const TakeCensus& question) {
    Specimen::requireObjects(world_.rule(), world_.grid());
    const BigPoint origin = question.region ? question.region->corner() : BigPoint{};
    // A selection that goes all the way round has seams of its own.
    const bool whole = !question.region || question.region->size() == BigSize(world_.grid().size);
    const World part = whole ? world_.snapshot(progress_)
                             : World{.rule = world_.rule(),
                                     .generation = world_.generation(),
                                     .cells = translated(cellsIn(question.region), -origin)};
    progress_.labelled("Taking the census").inBackground([&](const Progress& progress) {
        const Specimen specimen(part);
        outcome_.census = std::make_shared<const CensusReport>(
            CensusReport{censusOf(*specimen.cells, part.grid, specimen.stepper, progress),
                         (whole ? BigPoint{} : origin) + specimen.origin, part.generation});
    });
}

}  // namespace lifescope
