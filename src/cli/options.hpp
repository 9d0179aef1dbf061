#pragma once

#include <variant>

#include "formats/film.hpp"
#include "formats/setup.hpp"
#include "terminal/terminal.hpp"
#include "window/window.hpp"

namespace lifescope {

enum class ExitStatus { success = 0, failure = 1, wrongUsage = 2 };

enum class Subcommand { window, run, terminal, identify, bench, rules, controls };

/// What `run` alone takes.
struct RunOptions {
    /// With untilSettled it is a cap, and there need be none.
    std::optional<BigInteger> generations;
    bool untilSettled = false;
    bool census = false;
    /// Between the frames of a film and the rows of a table.
    BigInteger every = 1;
    std::optional<std::filesystem::path> film;
    std::optional<std::filesystem::path> populationTable;
    FrameRate frameRate;
    std::optional<Size> imageSize;
    /// A film starts at this zoom, on the origin, and pulls back to the whole pattern.
    std::optional<Zoom> zoomFrom;
};

struct Options {
    Subcommand command = Subcommand::window;
    std::optional<std::string> file;
    std::optional<std::string> pattern;
    Setup setup;
    std::optional<std::uint64_t> seed;
    /// The PNG that --soup names.
    std::optional<std::filesystem::path> soupPicture;
    /// Nothing that was asked for ties the window to the usual soup or its size, so it may fit the display.
    bool fitsDisplay = false;
    EngineSettings engines;
    std::optional<std::filesystem::path> output;
    bool json = false;
    /// For `bench`: leave out the slow parts.
    bool quick = false;
    /// For `bench`: time all that a user does, rather than stepping.
    bool operations = false;
    bool rules = false;

    ViewerOptions viewer;
    WindowOptions window;
    TerminalOptions terminal;
    RunOptions run;

    /// Each file that is to be written, with the option that names it.
    [[nodiscard]] std::vector<std::pair<std::string_view, std::filesystem::path>> outputs() const;
    [[nodiscard]] bool outputIsPicture() const { return output && namesPng(*output); }
};

/// If the command line is wrong, or asks only for help, this says so and gives the status to exit with.
std::variant<Options, ExitStatus> parseOptions(std::span<char*> arguments);

}  // namespace lifescope
