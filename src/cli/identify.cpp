// What the command line says about objects.

#include "cli/identify.hpp"

#include "analysis/specimen.hpp"
#include "cli/commands.hpp"

namespace lifescope {

Json toJson(const Census& census) {
    // Built whole, since adding keys one by one searches those before.
    std::vector<Json::object_t::value_type> counts;
    counts.reserve(census.species.size());
    for (const Census::Species& species : census.species)
        counts.emplace_back(species.apgcode, species.sightings.size());
    return Json::object_t(counts.begin(), counts.end());
}

std::string tableOf(const Census& census) {
    std::string table;
    for (const Census::Species& species : census.species)
        table += fmt::format("{:>12}  {}{}{}\n", grouped(species.sightings.size()), species.apgcode,
                             species.name.empty() ? "" : "  ", species.name);
    return table + fmt::format("{:>12}  objects, and {} cells that are still active\n",
                               grouped(census.objectCount()), grouped(census.activeCells));
}

ExitStatus identifyCommand(const Options& options) {
    const World world = worldFor(options);
    const Specimen specimen(world);
    ProgressLine line;
    const Progress progress({},
                            [&](const Activity& activity) { line.show("identifying", activity.fraction); });
    const Identity identity = identify(clearOfSeams(*specimen.cells, world.grid), specimen.stepper, progress);
    line.wipe();

    Json report{{"kind", nameIn(identityKindNames, identity.kind)},
                {"rule", world.rule.text()},
                {"population", identity.population},
                {"bounds", toJson(world.cells.bounds())}};
    const auto add = [&](const char* key, bool known, const auto& value) {
        report[key] = known ? Json(value) : Json();
    };
    const Recurrence recurrence = identity.recurrence.value_or(Recurrence{});
    add("period", identity.recurrence.has_value(), recurrence.period);
    add("dx", identity.recurrence.has_value(), recurrence.shift.x);
    add("dy", identity.recurrence.has_value(), recurrence.shift.y);
    add("speed", !identity.speed.empty(), identity.speed);
    add("apgcode", !identity.apgcode.empty(), identity.apgcode);
    add("name", !identity.name.empty(), identity.name);
    if (identity.heat) report["heat"] = *identity.heat;
    if (identity.box) report["box"] = {{"width", identity.box->width}, {"height", identity.box->height}};
    if (identity.growth) report["growth"] = *identity.growth;
    if (identity.kind == Identity::Kind::transient) report["lifespan"] = identity.generations;
    if (identity.kind == Identity::Kind::unknown) report["generations_tried"] = identity.generations;
    if (identity.kind == Identity::Kind::transient || identity.kind == Identity::Kind::constellation)
        report["census"] = toJson(identity.ash);
    options.json ? printJson(report) : printResult(identity.text() + "\n");
    return ExitStatus::success;
}

}  // namespace lifescope
