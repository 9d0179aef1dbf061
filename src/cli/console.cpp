#include "cli/console.hpp"

#include <cstring>

#include "core/text.hpp"
#include "formats/grid_text.hpp"
#include "platform/streams.hpp"

namespace lifescope {
namespace {

constexpr std::string_view wipeLine = "\r\033[K";

std::string textOf(const Json& value) {
    if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
    if (!value.is_object()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
    std::string fields;
    for (const auto& [key, field] : value.items())
        fields += fmt::format("{}\"{}\":{}", fields.empty() ? "" : ",", key, textOf(field));
    return "{" + fields + "}";
}

}  // namespace

void printJson(const Json& report) {
    printResult(textOf(report) + "\n");
}

void printMessages(Inbox& inbox) {
    for (const Message& message : inbox.take()) printMessage(message.text);
}

Json toJson(const BigInteger& number) {
    const std::string digits = number.text();
    return Json::binary({digits.begin(), digits.end()});
}

Json toJson(const BigRect& bounds) {
    if (bounds.empty()) return nullptr;
    return {{"x", toJson(bounds.left)},
            {"y", toJson(bounds.top)},
            {"width", toJson(bounds.width())},
            {"height", toJson(bounds.height())}};
}

Json reportOn(const Frame& frame, const BigRect& bounds) {
    const Grid& grid = frame.grid;
    Json report{{"engine", frame.engine.name},
                {"renderer", frame.engine.device},
                {"rule", frame.rule.text()},
                {"topology", nameIn(topologyNames, grid.topology)},
                {"generation", toJson(frame.generation.number)},
                {"population", toJson(frame.population)},
                {"bounds", toJson(bounds)}};
    if (grid != Grid{}) report["grid"] = gridText(grid);
    if (grid.finite()) report.update({{"width", grid.size.width}, {"height", grid.size.height}});
    if (frame.soup) report.update({{"seed", frame.soup->soup.seed}, {"density", frame.soup->soup.density}});
    return report;
}

std::shared_ptr<const Frame> awaitFrame(Simulation& simulation, const FrameRequest& request) {
    auto frame = simulation.frame(request, forever);
    for (const auto& [text, kind] : simulation.inbox().take())
        kind == Message::Kind::refusal ? throw Refusal("{}", text) : printMessage(text);
    return frame;
}

void ProgressLine::wipe() {
    if (std::exchange(shown_, false)) std::ignore = writeAll(Descriptor::standardError, wipeLine);
}

void ProgressLine::show(std::string_view label, std::optional<double> fraction) {
    if (sinceShown_.elapsed() < Seconds{shown_ ? 0.2 : 0.5}) return;
    sinceShown_ = {};
    if (!isTerminal(Descriptor::standardError)) return;
    shown_ = true;
    const double seconds = sinceStart_.elapsed().count();
    std::string line = fmt::format("{}{}: {:.0f}{}", wipeLine, label, fraction ? 100 * *fraction : seconds,
                                   fraction ? "%" : " s");
    if (fraction > 0) line += fmt::format(", {:.0f} s to go", seconds * (1 - *fraction) / *fraction);
    std::ignore = writeAll(Descriptor::standardError, line);
}

}  // namespace lifescope
