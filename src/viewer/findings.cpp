#include "viewer/findings.hpp"

namespace lifescope {

void Findings::identify(const std::optional<BigRect>& selection, const BigPoint& cell) {
    constexpr Size surroundings{320, 320};
    const Grid& grid = camera_.grid();
    const Rect around =
        grid.wraps() ? Rect::centred(surroundings).intersected(grid.bounds()) : Rect::centred(surroundings);
    const command::Identify question =
        selection ? command::Identify{*selection} : command::Identify{BigRect(around).moved(cell), cell};
    commands_.post(question, [this, near = question.near](const Outcome& outcome) {
        if (outcome.identity.kind == Identity::Kind::empty)
            throw Refusal("there are no live cells {}", near ? "near the cursor" : "in the selection");
        identity_ = outcome.identity;
        const bool ship = identity_->kind == Identity::Kind::spaceship;
        spotted_ = {outcome.bounds, outcome.generation, ship ? *identity_->recurrence : Recurrence{}};
        notices_.show(identity_->text(), Message::Kind::hint);
    });
}

void Findings::takeCensus(const std::optional<BigRect>& selection) {
    commands_.post(command::TakeCensus{selection}, [this](const Outcome& outcome) {
        report_ = outcome.census;
        visit_.reset();
    });
}

void Findings::visitNext(std::size_t species, const Generation& now) {
    const auto& sightings = report_->census.species.at(species).sightings;
    visit_ = {species, visit_ && visit_->species == species ? (visit_->sighting + 1) % sightings.size() : 0};
    const Census::Sighting& sighting = sightings[visit_->sighting];
    const Census::Form& form = report_->census.formOf(sighting);
    const Rect box = form.recurrence.moves() ? boundsOf(form.cells) : form.sweep;
    spotted_ = {BigRect(box.moved(sighting.origin)).moved(report_->origin), report_->generation,
                form.recurrence};
    framing_.flyTo(*highlight(now));
}

std::optional<BigRect> Findings::highlight(const Generation& now) const {
    if (!spotted_) return std::nullopt;
    const auto& [box, generation, recurrence] = *spotted_;
    const auto travel = [age = now - generation, period = recurrence.period](Coordinate shift) {
        return age * shift / period;
    };
    const BigRect there = box.moved({travel(recurrence.shift.x), travel(recurrence.shift.y)}).widened({2, 2});
    return there.moved(camera_.nearestCopy(there.centre()) - there.centre());
}

void Findings::forget() {
    identity_.reset();
    report_.reset();
    visit_.reset();
    spotted_.reset();
}

}  // namespace lifescope
