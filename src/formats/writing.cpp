#include "formats/writing.hpp"

#include "formats/rule_text.hpp"

namespace lifescope {

void Writing::flush() {
    progress_.report(fraction_);
    sink_({buffer_.data(), buffer_.size()});
    buffer_.clear();
}

void Writing::writeTaggedNotes(const Notes& notes) {
    if (!notes.name.empty()) print("#N {}\n", notes.name);
    if (!notes.author.empty()) print("#O {}\n", notes.author);
    for (const std::string& comment : notes.comments) print("#C {}\n", comment);
}

void Writing::writeLabelledNotes(std::string_view prefix, const World& world, std::optional<Point> position) {
    if (!world.notes.name.empty()) print("{}Name: {}\n", prefix, world.notes.name);
    if (!world.notes.author.empty()) print("{}Author: {}\n", prefix, world.notes.author);
    for (const std::string& comment : world.notes.comments)
        print("{}{}{}\n", prefix, comment.starts_with(' ') && !prefix.ends_with(' ') ? " " : "", comment);
    print("{}Lifescope: rule={} generation={}", prefix, ruleText(world.rule, world.grid),
          world.generation.number.text());
    if (position) print(" position={},{}", position->x, position->y);
    write("\n");
}

std::string textFrom(const std::function<void(Writing&)>& write) {
    std::string text;
    const Progress unwatched;
    Writing out([&](std::string_view piece) { text += piece; }, unwatched);
    write(out);
    out.flush();
    return text;
}

}  // namespace lifescope
