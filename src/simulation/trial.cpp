#include "simulation/trial.hpp"

namespace lifescope {

std::shared_ptr<const Trial> trialOf(const command::Stamp& stamp, LiveWorld& world) {
    constexpr Size largestStamp{512, 512};
    const Grid grid = world.grid();
    const Rule rule = world.rule();
    if (!BigSize(largestStamp).holds(stamp.cells.bounds().size()) || (rule.fillsTheVoid() && grid.finite()))
        return nullptr;

    // Ships and fires go at c/2 or less, so little that is left out could reach what is shown.
    constexpr Coordinate shown = 64;
    constexpr Coordinate unseen = longestForecast / 2;
    const Rect footprint = narrowed(stamp.cells.bounds());
    Rect view = footprint.widened({shown, shown});
    Rect room = view.widened({unseen, unseen});
    const BigPoint at = grid.wrapped(stamp.at);
    const Rect edges = narrowed(BigRect(grid.bounds()).moved(-at));
    if (grid.glued() && !grid.wraps() && !edges.contains(view)) return nullptr;
    if (grid != Grid{}) room = room.intersected(grid.wraps() ? grid.bounds() : edges);
    if (!room.contains(footprint)) return nullptr;
    const auto around = translated(world.read(BigRect(room).moved(at), Progress()), -at).expanded();

    const auto own = converted(stamp.cells, stamp.rule, rule).expanded();
    const Pattern covered = stamp.blend == Blend::copy ? cropped(*around, footprint) : under(*around, *own);
    Pattern cells = without(*around, covered);
    cells.add(*blended(covered, *own, stamp.blend).expanded());
    // Only a dead edge stops anything.
    Forecast forecast = forecastOf(cells, *own, grid.hasDeadEdges() ? edges : Grid{}.bounds(),
                                   {rule, world.generation().parity()});
    view = view.intersected(room);
    // What is there already must keep its own colour.
    forecast.future = cropped(without(forecast.future, under(forecast.future, *around)), view);
    forecast.paths = cropped(without(forecast.paths, under(forecast.paths, *around)), view);
    return std::make_shared<const Trial>(Trial{stamp, std::move(forecast)});
}

}  // namespace lifescope
