#include "viewer/hand.hpp"

namespace lifescope {

void Hand::requireReady() {
    collect(patience_);
    if (busy()) throw Refusal("the stamp is still being made");
}

void Hand::make(std::function<PatternFile()> maker) {
    coming_ = std::async(std::launch::async, std::move(maker));
    comingIsWanted_ = true;
    collect(patience_);
    if (busy()) notices_.show("Making the stamp");
}

void Hand::collect(Seconds patience) {
    if (!busy() || coming_.wait_for(patience) != std::future_status::ready) return;
    auto made = std::move(coming_);
    if (!comingIsWanted_) return;
    const PatternFile file = made.get();
    stamp_.cells = file.cells;
    stamp_.rule = file.rule;

    const Frame& frame = *simulation_.latest();
    const bool suits = file.rule == frame.rule || (file.rule.table == frame.rule.table &&
                                                   file.rule.states == 2 && frame.rule.hasMarks());
    if (!file.statesRule || suits) return;
    if (frame.population == 0 && commands_.empty())
        commands_.post(command::Reshape{file.rule},
                       [this, rule = file.rule](const Outcome&) { notices_.show("Rule: " + rule.text()); });
    else
        notices_.show(fmt::format("That pattern is for {}, and the rule here is {}", file.rule.text(),
                                  frame.rule.text()),
                      Message::Kind::warning);
}

void Hand::takeUp(const std::function<PatternFile()>& reader, Grip grip) {
    requireReady();
    stamp_.at = {};
    parity_ = Rule::Parity::even;
    make([reader, grip] {
        PatternFile file = reader();
        if (file.cells.empty()) throw Refusal("that pattern has no live cells");
        if (grip == Grip::middle) file.cells = centred(file.cells);
        return file;
    });
}

void Hand::hold(PatternFile file) {
    const Grip grip = file.unplacedSize ? Grip::middle : Grip::origin;
    takeUp([file = std::move(file)] { return file; }, grip);
}

void Hand::paste(std::string text) {
    takeUp([text = std::move(text)] { return readPatternText(text, "the clipboard"); });
}

void Hand::load(std::string path) {
    takeUp([path = std::move(path)] {
        return readPatternFile(path, Progress(), FileRule::needed, limits::clipboard);
    });
}

void Hand::alter(std::function<Pattern(const Pattern&)> change, const Rule& rule) {
    requireReady();
    if (stamp().empty()) throw Refusal("there is no stamp; paste one, or pick one from the library");
    requireTurnable(stamp(), stamp().bounds().size());
    make([cells = stamp(), change = std::move(change), rule] {
        PatternFile changed{change(*cells.expanded()), rule};
        if (changed.cells.empty()) throw Refusal("the stamp would die out");
        return changed;
    });
}

void Hand::transform(Symmetry symmetry) {
    const Neighbourhood shape = simulation_.latest()->rule.shape;
    alter([=](const Pattern& cells) { return transformed(cells, symmetry, shape); }, stamp_.rule);
}

void Hand::stepPhase() {
    const Rule rule = simulation_.latest()->rule;
    constexpr std::uint64_t mostCells = 4'000'000;
    if (stamp().population() > mostCells) throw Refusal("that stamp is too large to be stepped in the hand");
    if (rule.fillsTheVoid() && simulation_.latest()->grid.finite())
        throw Refusal("under this rule a stamp has no phases of its own");
    alter(
        [rule, own = stamp_.rule, parity = parity_](const Pattern& cells) {
            return stepped(converted(cells, own, rule), {rule, parity});
        },
        rule);
    parity_ = after(parity_, 1);
}

void Hand::drop() {
    stamp_.cells = {};
    comingIsWanted_ = false;
}

command::Stamp Hand::stampFor(const BigPoint& cell) const {
    return {stamp_.cells, cell + stamp_.at, stamp_.rule, stamp_.blend};
}

void Hand::stampAt(const BigPoint& cell) {
    requireReady();
    if (!stamp().empty()) commands_.post(stampFor(cell));
}

}  // namespace lifescope
