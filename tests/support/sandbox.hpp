#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

#include "formats/picture.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {

struct ScriptResult {
    int status = 0;
    std::string output;
    std::string errors;
};

/// A folder of a test's own, that is also the home of the programs that it runs.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }
    void write(std::string_view name, std::string_view content) const;
    [[nodiscard]] std::string read(std::string_view name) const;
    [[nodiscard]] World world(std::string_view name) const;
    [[nodiscard]] Picture picture(std::string_view name) const;
    /// Hidden ones too, in order.
    [[nodiscard]] std::vector<std::string> files() const;

    /// Runs a bash script in the folder, with `lifescope` on the path. In it, `await COMMAND` repeats a
    /// command until it succeeds, or ends the script.
    ScriptResult run(std::string_view script) const;  // NOLINT(modernize-use-nodiscard)
    /// The JSON that a script prints. The script must succeed.
    [[nodiscard]] nlohmann::json report(std::string_view script) const;

private:
    std::filesystem::path folder_;
};

constexpr bool sanitized =
#ifdef LIFESCOPE_SANITIZED
    true;
#else
    false;
#endif

/// A sanitizer reserves terabytes of address space, and so cannot run under `ulimit -v`.
constexpr bool canCapMemory = !sanitized;

}  // namespace lifescope::testing
