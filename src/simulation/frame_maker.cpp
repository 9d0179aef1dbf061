#include "simulation/frame_maker.hpp"

#include "core/gliders.hpp"
#include "simulation/trial.hpp"

namespace lifescope {
namespace {

BigRect extentOf(Engine& engine, Gliders gliders) {
    BigRect all = engine.extent();
    if (gliders == Gliders::framed || engine.rule().states > 2) return all;
    // Looking for gliders means reading the cells, and the few on the rim of a vast world make no difference.
    const bool affordable =
        engine.grid().finite() ? all.size().area() <= 1 << 24 : engine.population() <= 1 << 22;
    if (!affordable) return all;
    const Cells cells = engine.gather(all);
    return cells.expandsWithin(Bytes::mebibytes(32)) ? BigRect(boundsWithoutGliders(*cells.expanded())) : all;
}

}  // namespace

// Images may hold GL objects, so they are held nowhere else until all has gone well: a failure destroys them
// here, on the engine's thread.
FrameMaker::Views FrameMaker::examine(Engine& engine, const FrameRequest& request) {
    const Revision& revision = world_.revision();
    if (request.extent && std::exchange(extentGliders_, request.gliders) != request.gliders)
        extentRevision_.reset();
    if (request.extent && extentRevision_ != revision.cells &&
        (request.extent == Urgency::now || findingExtent_.due())) {
        findingExtent_.spend([&] { extent_ = extentOf(engine, request.gliders); });
        extentRevision_ = revision.cells;
    }

    Views views;
    for (const auto& [id, camera] : request.views) {
        // The front end has yet to hear of a new world.
        if (camera.grid() != engine.grid()) continue;
        RenderedView view{camera, FramePlan(camera), nullptr, engine.generation(), revision, engine.rule()};
        const auto last = lastImages_.find(id);
        const bool reusable = last != lastImages_.end() && last->second.request == view.plan.request &&
                              (last->second.revision == revision ||
                               (player_.offPhase() && last->second.revision.edits == revision.edits));
        if (reusable) {
            view.generation = last->second.generation;
            view.revision = last->second.revision;
        } else {
            view.image = std::make_shared<const ViewImage>(engine.render(
                view.plan.request, id == ViewId::survey ? Delivery::inMemory : request.delivery));
        }
        views.emplace(id, std::move(view));
    }
    // After the views, whose counting it may be able to use.
    statistics_.examine(engine, revision, request.population);
    for (const auto& [id, view] : views)
        lastImages_[id] = {view.plan.request, view.generation, view.revision};
    return views;
}

void FrameMaker::keepTrialFresh(const FrameRequest& request) {
    if (!request.trial) return trial_.reset();
    const bool fresh = trial_ && trial_->stamp == *request.trial && trialRevision_ == world_.revision().cells;
    if (fresh || (request.population != Urgency::now && !trying_.due())) return;
    trying_.spend([&] { trial_ = trialOf(*request.trial, world_); });
    trialRevision_ = world_.revision().cells;
}

Frame FrameMaker::make(const FrameRequest& request, const Progress& progress) {
    const Cells* unloaded = request.views.empty() && !request.extent ? world_.unloadedCells() : nullptr;
    if (!request.views.empty()) keepTrialFresh(request);
    Views views;
    if (unloaded == nullptr) world_.use(progress, [&](Engine& engine) { views = examine(engine, request); });
    Frame frame = outline();
    frame.views = std::move(views);
    frame.examined = true;
    if (unloaded != nullptr) frame.population = unloaded->population();
    return frame;
}

Frame FrameMaker::makeMeanwhile(FrameRequest request) {
    request.population = Urgency::whenDue;
    Views views;
    bool examined = false;
    // Whatever is wrong, the work in hand or the next whole frame will meet it and say so.
    std::ignore = failureOf(
        [&] { examined = world_.tryUse([&](Engine& engine) { views = examine(engine, request); }); });
    Frame frame = outline();
    frame.views = std::move(views);
    frame.examined = examined;
    frame.behind = true;
    return frame;
}

Frame FrameMaker::outline() {
    const Timeline& timeline = world_.timeline();
    const std::shared_ptr<const World>& origin = timeline.change()->origin;
    if (notesOf_.lock() != origin) {
        notes_ = std::make_shared<const Notes>(origin->notes);
        notesOf_ = origin;
    }
    const FileInHand& file = *timeline.change()->file;
    const SoupPatch* soup = origin->cells.soup();
    return {
        .grid = origin->grid,
        .rule = origin->rule,
        .generation = timeline.now().generation,
        .start = origin->generation,
        .frontier = timeline.now().frontier,
        .notes = notes_,
        .file = file.path,
        .unsaved = file.path.empty() ? timeline.change()->unsaved : file.change.lock() != timeline.change(),
        .soup = soup != nullptr ? std::optional{*soup} : std::nullopt,
        .revision = world_.revision(),
        .engine = world_.engineReport(),
        .undoSteps = world_.history().undoList.undoSteps(),
        .redoSteps = world_.history().undoList.redoSteps(),
        .population = statistics_.population(),
        .counts = statistics_.counts(),
        .period = world_.period(),
        .extent = extent_,
        .extentIsCurrent = extentRevision_ == world_.revision().cells,
        .behind = player_.owes(),
        .longStep = player_.longStep(),
        .skipped = world_.skipped(),
        .trial = trial_};
}

}  // namespace lifescope
