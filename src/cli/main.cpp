#include <csignal>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace lifescope {
namespace {

ExitStatus carryOut(std::span<char*> arguments) {
    const auto parsed = parseOptions(arguments);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
    const auto& options = std::get<Options>(parsed);
    switch (options.command) {
        case Command::window: return windowCommand(options);
        case Command::run: return runCommand(options);
        case Command::terminal: return terminalCommand(options);
        case Command::bench:
            return options.operations ? benchOperationsCommand(options) : benchCommand(options);
        case Command::controls: return controlsCommand();
    }
    return ExitStatus::wrongUsage;
}

}  // namespace
}  // namespace lifescope

int main(int count, char** arguments) {
    // A closed pipe or a file past its size limit should be an error that can be reported, not the end.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(lifescope::carryOut({arguments, static_cast<std::size_t>(count)}));
    } catch (const std::bad_alloc&) {
        lifescope::printMessage("there is not enough memory");
    } catch (const std::exception& failure) {
        lifescope::printMessage(failure.what());
    }
    return static_cast<int>(lifescope::ExitStatus::failure);
}
