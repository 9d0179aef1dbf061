#include "analysis/fate.hpp"

namespace lifescope {

Fate fateOf(const Shape& shape, const Stepper& stepper, std::uint64_t horizon) {
    // Most shapes then lie within one tile.
    constexpr Point middle{Pattern::tileSide / 2, Pattern::tileSide / 4};
    Pattern envelope;
    Pattern::Writer writer(envelope);
    Fate fate;
    Shape now = shape;
    Shape before;
    std::uint64_t effort = 0;
    for (std::uint64_t age = 0;; ++age) {
        for (const Spot spot : now) writer.add(spot.point() + middle, 1);
        effort += now.size();
        if (const auto shift = age != 0 && stepper.inPhase(age) ? shiftBetween(shape, now) : std::nullopt) {
            fate.recurrence = {age, *shift};
            break;
        }
        if (age == horizon || effort > effortToFollow(shape, horizon)) break;
        Shape next = stepper.next(now, age);
        // It has come to rest as something else.
        if (age > 2 && next == before) break;
        before = std::exchange(now, std::move(next));
    }
    fate.vanishes = now.empty();
    if (fate.recurrence && fate.recurrence->moves())
        envelope.add(patternOf(shapeOf(envelope), -fate.recurrence->shift));
    fate.envelope = moved(shapeOf(envelope), Spot::of(-middle));
    return fate;
}

}  // namespace lifescope
