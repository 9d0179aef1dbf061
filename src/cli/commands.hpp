#pragma once

#include "cli/options.hpp"

namespace lifescope {

ExitStatus windowCommand(const Options& options);
ExitStatus terminalCommand(const Options& options);
ExitStatus runCommand(const Options& options);
ExitStatus identifyCommand(const Options& options);
ExitStatus benchCommand(const Options& options);
ExitStatus benchRulesCommand(const Options& options);
ExitStatus benchOperationsCommand(const Options& options);
ExitStatus rulesCommand();
ExitStatus controlsCommand();

/// The world that the options ask for. Before it reads anything, it refuses outputs that cannot be written.
World worldFor(const Options& options, std::optional<Size> soupSize = std::nullopt);

}  // namespace lifescope
