#pragma once

#include <nlohmann/json.hpp>

#include "core/progress.hpp"
#include "core/world.hpp"

/// What the commands say: results on standard output, and everything else on standard error.
namespace lifescope {

using Json = nlohmann::ordered_json;

/// Refuses if the text cannot be delivered.
void printResult(std::string_view text);
void printJson(const Json& report);
void printMessage(std::string_view text);

/// The fields that every command's report has.
Json reportOn(Engine& engine, Generations generation, std::uint64_t population,
              const std::optional<SoupPatch>& origin);

/// A line that rewrites itself, if standard error is a terminal, and that is wiped at the end.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(std::string_view label, double fraction);

private:
    Stopwatch sinceStart_;
    Stopwatch sinceShown_;
    bool shown_ = false;
};

/// Runs `work`, and shows its progress if it takes long.
void withProgress(std::string_view label, const std::function<void(Progress&)>& work);

}  // namespace lifescope
