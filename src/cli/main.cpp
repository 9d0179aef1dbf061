#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "platform/memory.hpp"
#include "platform/signals.hpp"

namespace lifescope {
namespace {

ExitStatus carryOut(std::span<char*> arguments) {
    const auto parsed = parseOptions(arguments);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
    const auto& options = std::get<Options>(parsed);
    switch (options.command) {
        case Subcommand::window: return windowCommand(options);
        case Subcommand::run: return runCommand(options);
        case Subcommand::terminal: return terminalCommand(options);
        case Subcommand::identify: return identifyCommand(options);
        case Subcommand::bench:
            if (options.rules) return benchRulesCommand(options);
            return options.operations ? benchOperationsCommand(options) : benchCommand(options);
        case Subcommand::rules: return rulesCommand();
        case Subcommand::controls: return controlsCommand();
    }
    return ExitStatus::wrongUsage;
}

}  // namespace
}  // namespace lifescope

int main(int count, char** arguments) {
    lifescope::surviveFailedWrites();
    lifescope::surviveHugeNumbers();
    lifescope::shareOneHeap();
    try {
        return static_cast<int>(lifescope::carryOut({arguments, static_cast<std::size_t>(count)}));
    } catch (const std::bad_alloc&) {
        lifescope::printMessage("there is not enough memory");
    } catch (const std::exception& failure) {
        lifescope::printMessage(failure.what());
    }
    return static_cast<int>(lifescope::ExitStatus::failure);
}
