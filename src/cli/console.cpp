#include "cli/console.hpp"

#include <cstring>

#include "core/text.hpp"
#include "formats/grid_text.hpp"
#include "platform/streams.hpp"

namespace lifescope {
namespace {

constexpr std::string_view wipeLine = "\r\033[K";

/// If standard error is gone too, there is nobody left to tell.
void writeToStandardError(std::string_view text) {
    std::ignore = writeAll(Descriptor::standardError, text);
}

}  // namespace

void printResult(std::string_view text) {
    if (!writeAll(Descriptor::standardOutput, text))
        throw Refusal("cannot write to standard output: {}", std::strerror(errno));
}

void printJson(const Json& report) {
    std::string fields;
    for (const auto& [key, value] : report.items())
        fields +=
            fmt::format("{}\"{}\":{}", fields.empty() ? "" : ",", key,
                        value.is_binary() ? std::string(value.get_binary().begin(), value.get_binary().end())
                                          : value.dump(-1, ' ', false, Json::error_handler_t::replace));
    printResult("{" + fields + "}\n");
}

void printMessage(std::string_view text) {
    writeToStandardError(fmt::format("lifescope: {}\n", printable(text)));
}

void printMessages(Inbox& inbox) {
    for (const Message& message : inbox.take()) printMessage(message.text);
}

Json toJson(const BigInteger& number) {
    const std::string digits = number.text();
    return Json::binary({digits.begin(), digits.end()});
}

Json reportOn(const Frame& frame) {
    const Grid& grid = frame.grid;
    Json report{{"engine", frame.engine.name},
                {"renderer", frame.engine.device},
                {"rule", frame.rule.text()},
                {"topology", nameIn(topologyNames, grid.topology)},
                {"generation", toJson(frame.generation.number)},
                {"population", toJson(frame.population)}};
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

ProgressLine::~ProgressLine() {
    if (shown_) writeToStandardError(wipeLine);
}

void ProgressLine::show(std::string_view label, double fraction) {
    if (sinceShown_.elapsed() < Seconds{shown_ ? 0.2 : 0.5}) return;
    sinceShown_ = {};
    if (!isTerminal(Descriptor::standardError)) return;
    shown_ = true;
    std::string line = fmt::format("{}{}: {:.0f}%", wipeLine, label, 100 * fraction);
    if (fraction > 0)
        line += fmt::format(", {:.0f} s to go", sinceStart_.elapsed().count() * (1 - fraction) / fraction);
    writeToStandardError(line);
}

}  // namespace lifescope
