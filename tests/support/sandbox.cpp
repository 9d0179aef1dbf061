#include "support/sandbox.hpp"

#include <sys/wait.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

namespace lifescope::testing {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
    std::string name = fs::temp_directory_path() / "lifescope-test-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    folder_ = fs::path(name) / "work";
    fs::create_directory(folder_);
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::remove_all(folder_.parent_path(), ignored);
}

void Sandbox::write(std::string_view name, std::string_view content) const {
    std::ofstream(folder_ / name, std::ios::binary) << content;
}

std::string Sandbox::read(std::string_view name) const {
    std::ostringstream content;
    content << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
    return content.str();
}

World Sandbox::world(std::string_view name) const {
    const Progress progress;
    return worldFrom(readPatternFile(folder_ / name, progress));
}

Picture Sandbox::picture(std::string_view name) const {
    return readPng(folder_ / name);
}

std::vector<std::string> Sandbox::files() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder_)) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

ScriptResult Sandbox::run(std::string_view script) const {
    // The shader cache stays the user's own, or every run would compile afresh.
    write("../script", fmt::format(R"(export XDG_CACHE_HOME="${{XDG_CACHE_HOME:-$HOME/.cache}}"
export HOME="${{PWD%/work}}" PATH="{}:$PATH" LC_ALL=C.UTF-8
unset XDG_DATA_HOME WAYLAND_DISPLAY
await() {{ for _ in $(seq 1200); do eval "$*" && return; sleep 0.05; done; echo "gave up on: $*" >&2; exit 99; }}
trap 'kill -9 $(jobs -p) 2>/dev/null' EXIT
set -m
{}
)",
                                   fs::path(LIFESCOPE_PROGRAM).parent_path().string(), script));
    const int status = std::system(
        fmt::format("cd '{}' && timeout -k 5 600 bash ../script </dev/null >../output 2>../errors",
                    folder_.string())
            .c_str());
    return {WEXITSTATUS(status), read("../output"), read("../errors")};
}

nlohmann::json Sandbox::report(std::string_view script) const {
    const ScriptResult outcome = run(script);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return nlohmann::json::parse(outcome.output);
}

}  // namespace lifescope::testing
