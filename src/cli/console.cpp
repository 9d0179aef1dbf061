#include "cli/console.hpp"

#include <unistd.h>

#include <cstring>

#include "core/text.hpp"
#include "formats/atomic_file.hpp"
#include "viewer/transfers.hpp"

namespace lifescope {
namespace {

constexpr std::string_view wipeLine = "\r\033[K";

/// If standard error is gone too, there is nobody left to tell.
void writeToStandardError(std::string_view text) {
    std::ignore = writeAll(STDERR_FILENO, text);
}

}  // namespace

void printResult(std::string_view text) {
    if (!writeAll(STDOUT_FILENO, text))
        throw Refusal("cannot write to standard output: {}", std::strerror(errno));
}

void printJson(const Json& report) {
    printResult(report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

void printMessage(std::string_view text) {
    writeToStandardError(fmt::format("lifescope: {}\n", printable(text)));
}

Json reportOn(Engine& engine, Generations generation, std::uint64_t population,
              const std::optional<SoupPatch>& origin) {
    const Grid& grid = engine.grid();
    Json report{{"engine", nameIn(engineNames, engine.kind())},
                {"renderer", engine.device()},
                {"rule", engine.rule().text()},
                {"topology", nameIn(topologyNames, grid.topology)},
                {"generation", generation.count},
                {"population", population}};
    if (grid.finite()) report.update({{"width", grid.size.width}, {"height", grid.size.height}});
    if (origin) report.update({{"seed", origin->soup.seed}, {"density", origin->soup.density}});
    return report;
}

ProgressLine::~ProgressLine() {
    if (shown_) writeToStandardError(wipeLine);
}

void ProgressLine::show(std::string_view label, double fraction) {
    if (sinceShown_.elapsed() < Seconds{shown_ ? 0.2 : 0.5}) return;
    sinceShown_ = {};
    if (isatty(STDERR_FILENO) == 0) return;
    shown_ = true;
    std::string line = fmt::format("{}{}: {:.0f}%", wipeLine, label, 100 * fraction);
    if (fraction > 0)
        line += fmt::format(", {:.0f} s to go", sinceStart_.elapsed().count() * (1 - fraction) / fraction);
    writeToStandardError(line);
}

void withProgress(std::string_view label, const std::function<void(Progress&)>& work) {
    ProgressLine line;
    for (Job job = inBackground(work, label); job.resume();) line.show(label, job.activity().fraction);
}

}  // namespace lifescope
