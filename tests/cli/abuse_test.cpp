#include <zlib.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("cli");

void checkFailure(const Sandbox& sandbox, const std::string& script, int status, const char* cause) {
    INFO(script);
    const ScriptResult outcome = sandbox.run(script);
    CHECK(outcome.status == status);
    CHECK_SAYS(outcome.errors, cause);
}

TEST_CASE("every option refuses what is out of its range, by name") {
    const Sandbox sandbox;
    const auto check = [&](const char* command, std::initializer_list<const char*> options,
                           std::initializer_list<const char*> values) {
        for (const char* option : options)
            for (const char* value : values)
                // An option that did not exist would be named too, but with no colon and no cause.
                checkFailure(sandbox, fmt::format("lifescope {} {} '{}'", command, option, value), 2,
                             fmt::format("{}: ", option).c_str());
    };
    const auto nonsense = {"-1", "1e999999", "nan", "1x", "what", ""};
    const auto ofRun = {"--size",      "--every",    "--fps",    "--image", "--threads", "--memory",
                        "--zoom-from", "--topology", "--engine", "--theme", "--pattern", "--output",
                        "--soup",      "--symmetry", "--look",   "--view",  "--gliders"};
    const auto ofWindow = {"--step", "--frames", "--window", "--scale", "--screenshot"};
    check("run --generations 1 --record a.mp4", ofRun, nonsense);
    check("run --generations 1 --record a.mp4", ofRun, {"0"});
    check("run --generations 1", {"--seed", "--density", "--rule", "--record"}, nonsense);
    check("run", {"--generations"}, nonsense);
    check("", ofWindow, nonsense);
    check("", ofWindow, {"0"});
    CHECK(sandbox.files().empty());
}

TEST_CASE("options that contradict each other are refused") {
    const Sandbox sandbox;
    for (const auto& [options, cause] : {std::pair{"a.rle --pattern glider", "excludes"},
                                         {"--pattern glider --seed 1", "for a soup"},
                                         {"--pattern glider --size 9 --topology infinite", "has none"},
                                         {"--rule B3/S23:T8 --size 9", "contradicts"},
                                         {"--pattern glider --soup blobs", "for a soup"},
                                         {"--tour", "needs --record"},
                                         {"--record a.gif --fps 60", "at most 50"},
                                         {"--record a.gif --tour --view 0,0,1", "excludes"},
                                         {"--image 9", "needs --record"},
                                         {"--fps 9", "requires --record"},
                                         {"--paused", "not expected"}})
        checkFailure(sandbox, fmt::format("lifescope run --generations 1 {}", options), 2, cause);
    checkFailure(sandbox, "lifescope run --generations 1 --size 9x8 --symmetry c4", 1, "needs a square");
    checkFailure(sandbox, "echo no >a.png; lifescope run --generations 1 --soup a.png", 1,
                 "cannot read a.png");
    checkFailure(sandbox, "lifescope run --generations 1 --soup a.png -o a.png", 2, "the soup's picture");
    checkFailure(sandbox, "lifescope --size 9 run --generations 1", 2, "after the command");
    checkFailure(sandbox, "lifescope run --generations 1 --pattern glider --engine cpu", 1, "finite grids");
    checkFailure(sandbox, "lifescope run --generations 1 --pattern glider --rule B0/S/3", 1, "B0");
    // Before the run, and not after it.
    checkFailure(sandbox, "lifescope run --generations 9999999999 --rule /2/3 -o a.cells", 1, "cannot hold");
}

TEST_CASE("with no display or no GL, what needs them says so and the rest works") {
    const Sandbox sandbox;
    const std::string bare = "unset DISPLAY WAYLAND_DISPLAY; ";
    const std::string noGl = bare + "export __EGL_VENDOR_LIBRARY_FILENAMES=/none; ";
    const std::string mesa =
        bare + "export __EGL_VENDOR_LIBRARY_FILENAMES=$(echo /usr/share/glvnd/egl_vendor.d/*mesa.json); ";
    checkFailure(sandbox, bare + "SDL_VIDEODRIVER=x11 lifescope", 1, "no display");
    checkFailure(sandbox, noGl + "lifescope run --generations 1 --engine fragment", 1,
                 "OpenGL 3.3 is not available");
    checkFailure(sandbox,
                 mesa + "MESA_GL_VERSION_OVERRIDE=2.1 lifescope run --generations 1 --engine fragment", 1,
                 "OpenGL 3.3 is not available");
    checkFailure(sandbox,
                 mesa + "MESA_GL_VERSION_OVERRIDE=3.3 lifescope run --generations 1 --engine compute", 1,
                 "needs OpenGL 4.3");
    CHECK(sandbox.report(noGl + "lifescope term --size 2000 --frames 2 --json | tail -n 1")["engine"] ==
          "cpu");
}

TEST_CASE("what is too large is refused, under a memory cap too") {
    const Sandbox sandbox;
    checkFailure(sandbox, "lifescope run --generations 1 --size 1000000000", 1,
                 "the largest square that fits is");
    checkFailure(sandbox, "lifescope run --generations 1 --size 1000000000 --topology infinite", 1,
                 "memory limit");
    checkFailure(sandbox, "lifescope run --generations 1 --size 8x2000000 --engine fragment", 1,
                 "texture size");
    const std::string cap = canCapMemory ? "ulimit -v 1048576; " : "";
    if (canCapMemory)
        checkFailure(sandbox, cap + "lifescope run --generations 1 --size 65536", 1,
                     "the largest square that fits is");
    sandbox.run(
        "(echo 'x=1,y=1'; head -c 64M /dev/zero | tr '\\0' b) | gzip -1 > start; head -c 64M /dev/zero | tr "
        "'\\0' b | gzip -1 > more;"
        "cat start $(yes more | head -n 63) > bomb");
    checkFailure(sandbox, cap + "lifescope run bomb --generations 0", 1, "unpacks to over");
    checkFailure(sandbox, cap + "printf 'x=1,y=1\\n9999999999o!' | lifescope run - --generations 0", 1,
                 "too large");
}

TEST_CASE("a tree at the greatest depth runs, and one past it is refused") {
    const Sandbox sandbox;
    const std::string tree =
        R"(tree() { printf '[M2]\n.*$..*$***$\n'; for ((n = 4; n <= $1; ++n)); do echo "$n $((n - 3)) 0 0 0"; done; }; )";
    sandbox.run(tree + "tree 3990 | lifescope run - --generations 2^3000 -o out.mc");
    CHECK(sandbox.world("out.mc").cells.population() == 5);
    checkFailure(sandbox, tree + "tree 5000 | lifescope run - --generations 0", 1,
                 "level 3999 is past the limit");
    checkFailure(sandbox, "lifescope run --pattern glider --generations 1e99999", 1,
                 "past the limit of 2^4000");
}

TEST_CASE("a tree that would swell without limit in being placed is refused") {
    const Sandbox sandbox;
    constexpr int nodesPerLevel = 1000;
    Dice dice(3);
    std::string text = "[M2]\n";
    for (int leaf = 0; leaf < nodesPerLevel; ++leaf)
        text += fmt::format("{}*$\n", std::string(leaf % 8, '.'));
    for (int level = 4; level <= 24; ++level) {
        const auto child = [&] { return (level - 4) * nodesPerLevel + dice.between(1, nodesPerLevel); };
        for (int node = 0; node < nodesPerLevel; ++node)
            text += fmt::format("{} {} {} {} {}\n", level, child(), child(), child(), child());
    }
    sandbox.write("a.mc", text);
    checkFailure(sandbox, "lifescope run a.mc --generations 0", 1, "too tangled");
}

TEST_CASE("numbers and rules of a million letters, or said a million times, are refused") {
    const Sandbox sandbox;
    const std::string digits(1'000'000, '3');
    for (const auto& [text, cause] : {std::pair{"#CXRLE Gen=" + digits + "\no!", "100,000 digits"},
                                      {"[M2]\n#G " + digits + "\n*$", "100,000 digits"},
                                      {"x=1,y=1\n" + digits + "o!", "a count is too large"},
                                      {"x=1,y=1,rule=B" + digits + "\no!", "1000 letters"}}) {
        sandbox.write("a", text);
        checkFailure(sandbox, "lifescope run a --generations 0", 1, cause);
    }
    const auto saying = [](const char* line, int times) {
        return fmt::format("(yes '{}' | head -n {}; echo 'o!') | lifescope run - --generations 0", line,
                           times);
    };
    checkFailure(sandbox, saying("#R 23/3", 1'000'000), 1, "100 times");
    checkFailure(sandbox, saying("#CXRLE Gen=1e99999", 100'000), 1, "100 times");
    checkFailure(sandbox, saying("#CXRLE Gen=1e99999", 1'000'000), 1, "limit of 8");
}

TEST_CASE("a PNG of absurd size is refused, and its text is never unpacked") {
    const Sandbox sandbox;
    const auto bigEndian = [](std::uint32_t number) {
        return std::string{static_cast<char>(number >> 24), static_cast<char>(number >> 16),
                           static_cast<char>(number >> 8), static_cast<char>(number)};
    };
    const auto chunk = [&](const std::string& named) {
        return bigEndian(named.size() - 4) + named +
               bigEndian(crc32(0, reinterpret_cast<const Bytef*>(named.data()), named.size()));
    };
    writePng(sandbox / "plain.png", {{2, 1}, {{255, 255, 255}, {}}});
    const std::string plain = sandbox.read("plain.png");
    constexpr std::size_t afterHeader = 33;
    sandbox.write("huge.png",
                  plain.substr(0, 8) +
                      chunk("IHDR" + bigEndian(999'999) + bigEndian(999'999) + plain.substr(24, 5)) +
                      plain.substr(afterHeader));
    checkFailure(sandbox, "lifescope run --soup huge.png --generations 0", 1, "past the limit");

    const std::vector<Bytef> text(7'000'000, 'a');
    std::string packed(compressBound(text.size()), '\0');
    uLongf length = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, text.data(), text.size());
    std::string wordy = plain;
    for (int count = 0; count < 200; ++count)
        wordy.insert(afterHeader, chunk(std::string("zTXtkey\0\0", 9) + packed.substr(0, length)));
    sandbox.write("wordy.png", wordy);
    const auto sow = [&](const char* name) {
        return sandbox.run(fmt::format(
            "command time -f %M lifescope run --soup {} --size 99 --seed 1 --generations 0 -o -", name));
    };
    const ScriptResult expected = sow("plain.png");
    const ScriptResult outcome = sow("wordy.png");
    CHECK(outcome.output == expected.output);
    CHECK(std::stol(outcome.errors) < std::stol(expected.errors) + 100'000);
}

TEST_CASE("a world that will never settle is given up, unless it has a cap") {
    const Sandbox sandbox;
    const std::string run = "lifescope run --until-settled --census ";
    checkFailure(sandbox, run + "--size 32 --seed 1 --rule B2/S", 1, "still boiling");
    checkFailure(sandbox, run + "--pattern spacefiller", 1, "no sign of settling");
    const auto capped = sandbox.report(run + "--pattern spacefiller --generations 5000 --json");
    CHECK(capped["generation"] == 5000);
    CHECK(capped["period"].is_null());
}

TEST_CASE("growth past the memory limit is saved as far as it got") {
    const Sandbox sandbox;
    checkFailure(sandbox,
                 "lifescope run --pattern acorn --rule B2/S --memory 2M --generations 100000 -o a.rle", 1,
                 "wrote generation");
    const World stopped = sandbox.world("a.rle");
    sandbox.run(fmt::format("lifescope run --pattern acorn --rule B2/S --generations {} -o b.rle",
                            stopped.generation.number.text()));
    CHECK(sandbox.world("b.rle") == stopped);
}

TEST_CASE("Ctrl+C writes the generation reached, even if its signal comes in a burst") {
    const Sandbox sandbox;
    checkFailure(sandbox,
                 "lifescope run --pattern glider --generations 1000000000000000 --every 4000 "
                 "--population-csv a.csv -o a.rle &"
                 "await 'find . -name \"*.part\" -size +0 | grep -q .';"
                 "for _ in {1..200}; do kill -INT $! 2>/dev/null; done; wait $!",
                 1, "interrupted");
    const World world = sandbox.world("a.rle");
    const auto moved = narrowed(world.generation.number / 4);
    CHECK(moved > 0);
    CHECK(world.cells == translated(glider(), {moved, moved}));
    CHECK(sandbox.files() == std::vector<std::string>{"a.csv", "a.rle"});
}

TEST_CASE("an output that cannot be written is refused before an endless run") {
    const Sandbox sandbox;
    sandbox.run("mkdir folder.rle");
    const std::string endless = "lifescope run --size 99 --generations 1000000000000000 ";
    for (const char* option :
         {"-o no/a.rle", "-o folder.rle", "-o no/a.png", "--record no/a.mp4", "--population-csv no/a.csv"})
        checkFailure(sandbox, endless + option, 1, "cannot write");
    checkFailure(sandbox, "PATH=$(dirname \"$(command -v lifescope)\") " + endless + "--record a.mp4", 1,
                 "films need ffmpeg");
    sandbox.write("../ffmpeg", "#!/bin/sh\necho 'no such codec' >&2; exit 1");
    checkFailure(sandbox, "chmod +x ../ffmpeg; PATH=..:$PATH " + endless + "--record a.mp4", 1,
                 "ffmpeg failed: no such codec");
    CHECK(sandbox.files() == std::vector<std::string>{"folder.rle"});
}

TEST_CASE("a full disk or a kill leaves the old file whole") {
    const Sandbox sandbox;
    for (const char* name : {"a.rle", "a.mc.gz", "a.png"}) {
        sandbox.write(name, "old");
        checkFailure(sandbox,
                     fmt::format("export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 8; lifescope run --size "
                                 "999 --generations 1 -o {}",
                                 name),
                     1, "cannot write");
        CHECK(sandbox.read(name) == "old");
    }
    CHECK(sandbox.files().size() == 3);
    const ScriptResult killed = sandbox.run(
        "lifescope run --size 30000 --generations 0 -o a.rle & await 'find . -name \"*.part\" -size +0 | "
        "grep -q .'; kill -9 $!; wait $!");
    CHECK(killed.status == 128 + 9);
    CHECK(sandbox.read("a.rle") == "old");
}

TEST_CASE("outputs that would spoil each other or the input are refused before the run") {
    const Sandbox sandbox;
    sandbox.write("in.rle", "3o!");
    sandbox.run("ln -s in.rle link.png; ln -s new.rle dangling; ln -s ring ring");
    const std::string endless = "lifescope run --generations 1000000000000000 ";
    for (const auto& [options, cause] :
         {std::pair{"in.rle --population-csv ./in.rle", "is the input"},
          {"- --population-csv in.rle <in.rle", "is the input"},
          {"in.rle -o link.png", "is the input"},
          {"in.rle -o new.rle --population-csv dangling", "also where --output goes"},
          {"in.rle --population-csv a.gif --record a.gif", "also where"},
          {"in.rle -o - --population-csv /dev/stdout", "also where"},
          {"in.rle -o - --json", "also where --json goes"}})
        checkFailure(sandbox, endless + options, 2, cause);
    checkFailure(sandbox, "lifescope -o a.png --screenshot a.png", 2, "also where");
    checkFailure(sandbox, endless + "in.rle --population-csv ring", 1, "ring");
    CHECK(sandbox.read("in.rle") == "3o!");
    CHECK(sandbox.files().size() == 4);
}

TEST_CASE(
    "a stream is written to, not replaced; a link is saved through; a pattern may be stepped in place") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(R"(
echo earlier >log; echo '3o!' >a.rle; mkdir far; ln -s far/new.rle link.rle
for stream in - /dev/stdout /dev/fd/3; do lifescope run a.rle --generations 0 --population-csv $stream 3>>log >>log; done
lifescope run a.rle --generations 1 -o - | lifescope run - --generations 0 -o link.rle
lifescope run a.rle --generations 1 -o a.rle
test -L link.rle)");
    CHECK(outcome.status == 0);
    const std::string table = "generation,population\n0,3\n";
    CHECK(sandbox.read("log") == "earlier\n" + table + table + table);
    CHECK(sandbox.world("a.rle").cells == Pattern{{1, -1}, {1, 0}, {1, 1}});
    CHECK(sandbox.world("far/new.rle") == sandbox.world("a.rle"));
}

TEST_CASE("an output that fails at the end does not take the others with it") {
    const Sandbox sandbox;
    sandbox.write("wide.rle", "2o$2o99999999b2o$100000001b2o!");
    checkFailure(
        sandbox,
        "lifescope run wide.rle --generations 2 -o a.cells --population-csv a.csv --record a.gif --image 32",
        1, "too large for plaintext");
    CHECK(sandbox.files() == std::vector<std::string>{"a.csv", "a.gif", "wide.rle"});
}

TEST_CASE("under a cap on memory, what is saved is the generation that it says") {
    const Sandbox sandbox;
    std::string cells;
    for (int index = 0; index < 4000; ++index)
        for (const Point cell : {Point{0, 0}, {1, 0}, {0, 2}})
            cells += fmt::format("{} {}\n", index % 64 * 2000 + cell.x, index / 64 * 2000 + cell.y);
    sandbox.write("in.lif", cells);
    const std::string run = "lifescope run in.lif --engine sparse --rule B2/S ";
    const std::string cap = canCapMemory ? "ulimit -v 300000; " + run : run + "--memory 100M ";
    checkFailure(sandbox, cap + "--generations 100000 -o a.mc", 1, "wrote generation");
    const World stopped = sandbox.world("a.mc");
    sandbox.run(fmt::format("{} --generations {} -o b.rle", run, stopped.generation.number.text()));
    CHECK(sandbox.world("b.rle") == stopped);
}

TEST_CASE("a closed or full standard output is reported, after the file is safe") {
    const Sandbox sandbox;
    checkFailure(sandbox, "lifescope run --pattern glider --generations 4 -o a.rle > /dev/full", 1,
                 "standard output");
    checkFailure(sandbox,
                 "exec 3> >(:); wait $!; lifescope run --pattern glider --generations 4 -o b.rle >&3", 1,
                 "Broken pipe");
    CHECK(sandbox.world("b.rle").cells == translated(glider(), {1, 1}));
}

TEST_CASE("a message never carries a file's control characters") {
    const Sandbox sandbox;
    sandbox.write("\033[2Ja.rle", "x=1,y=1,rule=\033]2;owned\007\no!");
    const ScriptResult outcome = sandbox.run("lifescope run ./*.rle --generations 0");
    CHECK_SAYS(outcome.errors, "owned");
    CHECK(outcome.errors.find_first_of("\033\007") == std::string::npos);
}

}  // namespace
}  // namespace lifescope::testing
