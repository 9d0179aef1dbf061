#include <nlohmann/json.hpp>

#include "simulation/kept_drawings.hpp"
#include "support/sandbox.hpp"
#include "viewer/settings.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("window");

/// Opens the real window at the screen's corner, runs the script against it, and quits. In the script,
/// `at X Y` moves the pointer, and `send` is xdotool.
///
/// SDL drops a click that it reads together with the gain of focus, and doubles a key that is down just then.
/// So the script waits until a screenshot shows that input is being read; except in a tour, which that would
/// end.
std::string inWindow(std::string_view options, std::string_view script,
                     std::string_view quit = "send key ctrl+q") {
    return fmt::format(R"sh(
send() {{ xdotool "$@" >&2; }}
at() {{ send mousemove --window "$window" "$1" "$2"; }}
${{lifescope:-lifescope}} --window 800x600 --scale 1 --json {} & program=$!
await 'window=$(xdotool search --onlyvisible --name "Lifescope$")'
await 'xdotool windowfocus --sync $window'
if {}; then send key --delay 0 F12; await 'rm lifescope-0001.png'; fi
{}
{}
wait $program)sh",
                       options, options.find("--tour") == std::string_view::npos, script, quit);
}

bool isLit(const Picture& picture, Point pixel) {
    return picture[pixel][1] > 100;
}

void hidePanel(const Sandbox& sandbox) {
    sandbox.run(
        R"(mkdir -p ~/.local/share/lifescope; echo '{"panel": false}' > ~/.local/share/lifescope/settings.json)");
}

TEST_CASE("zoom, pan, G and drawing put cells where the pointer is, and the pixels show them") {
    for (const char* engine : {"fragment", "cpu"}) {
        INFO(std::string(engine));
        const Sandbox sandbox;
        hidePanel(sandbox);
        // It opens at 4 pixels a cell, with the origin at (400, 287). Four notches there make it 16.
        const auto report = sandbox.report(inWindow(
            fmt::format("--engine {} --size 1000 --density 0 --paused -o out.rle --screenshot out.png",
                        engine),
            R"(
at 400 287; send click --repeat 4 --delay 20 4; sleep 3
send mousedown 1; at 240 367; send mouseup 1
at 408 215; send key g
at 88 535; send mousedown 3; at 408 535; send mouseup 3)"));
        Pattern expected = translated(glider(), {9, -11});
        expected.add(line({-10, 10}, {10, 10}));
        CHECK(report["engine"] == engine);
        CHECK(report["fps"] > 0);
        CHECK(sandbox.world("out.rle").cells == expected);

        const Picture picture = sandbox.picture("out.png");
        Pattern shown;
        for (Coordinate y = -14; y < 12; ++y)
            for (Coordinate x = -14; x < 30; ++x)
                if (isLit(picture, {248 + 16 * x, 375 + 16 * y})) shown.add({x, y});
        CHECK(shown == expected);
    }
}

TEST_CASE(
    "on a Wayland desktop the window is Wayland's, sharp at any scale, and draws where the pointer is") {
    for (const int scale : {1, 2}) {
        CAPTURE(scale);
        const Sandbox sandbox;
        hidePanel(sandbox);
        // It opens at 4 units a cell, with the origin in the middle of what the status line leaves.
        sandbox.run(fmt::format("scale={}", scale) + R"sh(
export XDG_RUNTIME_DIR=$HOME
weston --backend=x11-backend.so --use-pixman --no-config --socket=test --scale=$scale \
    --width=$((1280 / scale)) --height=$((800 / scale)) 2>../weston &
await 'test -S ~/test'
WAYLAND_DISPLAY=test lifescope --fullscreen --size 1000 --density 0 --paused -o out.rle --screenshot out.png & program=$!
at() { xdotool mousemove $((640 + scale * (4 * $1 + 2))) $((400 + scale * (4 * $2 + 2 - 13))) sleep 0.3; }
# Weston follows only the pointer's motion, so a corner brings the two pointers together.
await 'xdotool mousemove 0 0; at 0 0; xdotool key F12 sleep 0.5; ls lifescope-0001.png'
xdotool search --name 'Lifescope$' && exit
sleep 2; at 9 -11; xdotool key g
at -10 10; xdotool mousedown 3; at 10 10; xdotool mouseup 3 key ctrl+q
wait $program)sh");

        Pattern expected = translated(glider(), {8, -12});
        expected.add(line({-10, 10}, {10, 10}));
        CHECK(sandbox.world("out.rle").cells == expected);
        const Picture picture = sandbox.picture("out.png");
        REQUIRE(picture.size == Size{1280, 800});
        CHECK(isLit(picture, {640 + 42 * scale, 400 + 29 * scale}));
        CHECK_FALSE(isLit(picture, {640 + 46 * scale, 400 + 29 * scale}));
    }
}

TEST_CASE("R reseeds, the keys step both ways, and the settings are kept") {
    const Sandbox sandbox;
    const auto report = sandbox.report(inWindow("--size 300x200 --seed 1 --paused -o out.rle",
                                                "at 100 100; send key r period period period comma t Tab"));
    CHECK(report["seed"] != 1);
    sandbox.run(fmt::format("lifescope run --size 300x200 --seed {} --generations 2 -o expected.rle",
                            report["seed"].get<std::uint64_t>()));
    CHECK(sandbox.world("out.rle") == sandbox.world("expected.rle"));
    const Settings settings = Settings::loadFrom(sandbox / "../.local/share/lifescope");
    CHECK(settings.look.theme == themes[1].value);
    CHECK_FALSE(settings.panelShown);
}

TEST_CASE("cut and paste go through the clipboard, and Ctrl+S saves under a typed name") {
    const Sandbox sandbox;
    hidePanel(sandbox);
    sandbox.run(inWindow("--pattern glider --paused", R"(
at 300 200; send keydown shift mousedown 1; at 500 400; send mouseup 1 keyup shift key ctrl+x; sleep 2
send key ctrl+v x; at 240 287; send click 1 key Escape ctrl+s; sleep 2
send type 'r c.cells'; send key Return; await 'test -f "r c.cells"')"));
    CHECK(sandbox.world("r c.cells").cells ==
          translated(transformed(glider(), Symmetry::flipLeftRight), {-8, 0}));
}

TEST_CASE("the title has the file in hand and its mark, Ctrl+S saves to it, and it is then a recent file") {
    const Sandbox sandbox;
    hidePanel(sandbox);
    sandbox.write("a b.rle", "bo$2bo$3o!");
    const auto report = sandbox.report(inWindow("'a b.rle' --paused", R"sh(
titled() { await "test \"\$(xdotool getwindowname $window)\" = '$1'"; }
titled 'a b.rle - Lifescope'
at 100 100; send key ctrl+a; sleep 1; send key shift+Right shift+Right shift+Up
titled '*a b.rle - Lifescope'
send key ctrl+s
titled 'a b.rle - Lifescope'
send key Escape ctrl+c; sleep 1; send key ctrl+n
titled Lifescope
send key ctrl+shift+o; sleep 1)sh"));
    CHECK(sandbox.world("a b.rle").cells == translated(glider(), {2, -1}));
    CHECK(report["population"] == 5);
    CHECK(report["bounds"]["x"] == 0);
    CHECK(Settings::loadFrom(sandbox / "../.local/share/lifescope").recentFiles ==
          std::vector{sandbox / "a b.rle"});
}

TEST_CASE("typing and editing faster than the frames come loses no key") {
    const Sandbox sandbox;
    sandbox.run(inWindow("--pattern glider --paused", R"(
at 100 100; send key ctrl+s; sleep 2
send type --delay 0 'a long name, typed all at once123456789'
send key --delay 8 --repeat 4 BackSpace; send key --delay 8 --repeat 5 Left; send key --delay 8 --repeat 5 Delete
send key Return; await 'ls | grep -q rle')"));
    CHECK(sandbox.files() == std::vector<std::string>{"a long name, typed all at once.rle"});
}

TEST_CASE("a drawing survives kill -9, and is offered at the next start") {
    const Sandbox sandbox;
    const std::filesystem::path folder = sandbox / "../.local/share/lifescope";
    hidePanel(sandbox);
    sandbox.run(inWindow("--size 64 --density 0 --paused",
                         "at 100 100; send key g; await 'ls ~/.local/share/lifescope/*/drawing.json'",
                         "kill -9 $program"));
    const auto report =
        sandbox.report(inWindow("--pattern block", "at 270 125; sleep 1; send click 1; sleep 1"));
    CHECK(report["population"] == 5);
    CHECK(report["width"] == 64);
    CHECK(keptDrawingsIn(folder).size() == 1);

    // Restoring it does not save it.
    const std::string restore = "at 270 125; sleep 1; send click 1; sleep 1; at 100 300; ";
    CHECK(sandbox.report(inWindow("--pattern block", restore + "send key ctrl+z"))["population"] == 4);
    CHECK(keptDrawingsIn(folder).size() == 1);
    CHECK(sandbox.report(inWindow("--pattern block -o out.rle", restore))["population"] == 5);
    CHECK(keptDrawingsIn(folder).empty());
}

TEST_CASE(
    "after each reset of the device the world is back, edits and all, and the window draws and takes input") {
    // With no cache of shaders, restoring takes long enough for frames to be drawn meanwhile.
    const auto run = [](const Sandbox& sandbox, std::string_view engine, std::string_view between) {
        hidePanel(sandbox);
        return sandbox.report(
            "export lifescope=lifescope_faulty DRIVER_RESET=reset MESA_SHADER_CACHE_DISABLE=true" +
            inWindow(
                fmt::format("--engine {} --size 300x200 --seed 1 --paused -o out.rle --screenshot out.png",
                            engine),
                fmt::format(R"(at 100 100
for turn in 1 2 3; do send key period period g F12; await "test -f lifescope-000$turn.png"; {} done
send key period)",
                            between)));
    };
    const Sandbox calm;
    run(calm, "cpu", "");
    for (const char* engine : {"fragment", "cpu"}) {
        INFO(std::string(engine));
        const Sandbox sandbox;
        // A device that is reset a third time is given up, but must still draw the window.
        const auto report = run(sandbox, engine, "echo 0 >reset; await '! test -f reset'; sleep 1;");
        CHECK(report["engine"] == "cpu");
        CHECK(sandbox.world("out.rle") == calm.world("out.rle"));
        const Picture picture = sandbox.picture("out.png");
        const Picture expected = calm.picture("out.png");
        int wrong = 0;
        for (Coordinate x = 2; x < 800; x += 4)
            wrong += isLit(picture, {x, 301}) != isLit(expected, {x, 301}) ? 1 : 0;
        CHECK(wrong == 0);
    }
}

TEST_CASE(
    "with no arguments it opens on continents in the display's shape; older command lines get the old soup") {
    const Sandbox sandbox;
    sandbox.run(R"(lifescope & program=$!
await 'window=$(xdotool search --onlyvisible --name "Lifescope$")'; await 'xdotool windowfocus --sync $window'
xdotool key c ctrl+z r g; await 'cp ~/.local/share/lifescope/*/drawing.json .')");
    const auto soup = nlohmann::json::parse(sandbox.read("drawing.json"))["soup"];
    CHECK(soup["kind"] == "continents");
    CHECK(soup["width"].get<double>() / soup["height"].get<double>() ==
          doctest::Approx(1280.0 / 800).epsilon(0.01));
    CHECK(sandbox.report("lifescope --frames 1 --json")["width"] == 8192);
}

TEST_CASE("a tour shows no interface, and the key that ends it does nothing else") {
    const Sandbox sandbox;
    const auto hasStatusLine = [&] {
        const Picture picture = sandbox.picture("out.png");
        return picture[{1, 599}] == picture[{400, 598}] && picture[{1, 599}] != picture[{1, 560}];
    };
    const std::string options = "--pattern glider --size 9000 --screenshot out.png";
    CHECK(sandbox.report(inWindow("--tour " + options, "send key c"))["population"] == 5);
    CHECK(hasStatusLine());
    sandbox.run(inWindow(options, "send key u"));
    CHECK_FALSE(hasStatusLine());
    sandbox.run("lifescope --window 800x600 --scale 1 --tour --frames 5 " + options);
    CHECK_FALSE(hasStatusLine());
}

TEST_CASE("Esc closes a drop-down, however briefly it is pressed") {
    const Sandbox sandbox;
    // The click opens the list of soups.
    const auto panelAfter = [&](std::string_view keys) {
        sandbox.run(inWindow("--size 300x200 --density 0 --seed 1 --paused --screenshot out.png",
                             fmt::format("at 680 417; {}; at 100 100; sleep 0.3", keys)));
        const Picture picture = sandbox.picture("out.png");
        std::vector<Picture::Pixel> column;
        for (Coordinate y = 430; y < 540; ++y) column.push_back(picture[{680, y}]);
        return column;
    };
    const auto closed = panelAfter(":");
    CHECK(panelAfter("send click 1") != closed);
    CHECK(panelAfter("send click 1 sleep 0.3 key --delay 0 Escape") == closed);
}

TEST_CASE("the interface takes the desktop's scale") {
    const Sandbox sandbox;
    // The status line is lighter than an empty world.
    const auto statusHeight = [&](int dotsPerInch) {
        sandbox.run(fmt::format(R"(xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: {}'
lifescope --window 800x600 --size 4000 --density 0 --frames 2 --screenshot out.png
xprop -root -remove RESOURCE_MANAGER)",
                                dotsPerInch));
        const Picture picture = sandbox.picture("out.png");
        Coordinate height = 1;
        while (picture[{1, 599 - height}] == picture[{1, 599}]) ++height;
        return height;
    };
    CHECK(statusHeight(96) == 26);
    CHECK(statusHeight(192) == 53);
}

TEST_CASE("the window survives being 1x1 or hidden") {
    const Sandbox sandbox;
    const auto report = sandbox.report(inWindow("--size 500", R"(
send windowsize --sync $window 1 1 key h f ctrl+o; sleep 1; send key Escape windowunmap --sync $window; sleep 0.5
send windowmap --sync $window windowsize --sync $window 500 400)",
                                                "kill $program"));
    CHECK(report["generation"] > 0);
}

TEST_CASE("closing in the middle of a huge step, a load or a film loses nothing") {
    const Sandbox sandbox;
    const auto report = sandbox.report(inWindow("--size 8192 --seed 1 --step 1000000000000 -o out.mc", R"(
at 100 100; send key F9; await 'ls -A | grep -q part'
mkfifo slow.rle; (trap '' PIPE; echo 'x=1,y=1'; while sleep 0.01; do head -c 200000 /dev/zero | tr '\0' b || exit; done) > slow.rle 2>/dev/null &
send key ctrl+o; sleep 2; send type slow.rle; send key Return; sleep 2)",
                                                "kill $program"));
    CHECK(sandbox.world("out.mc").cells.population() == report["population"].get<std::uint64_t>());
    CHECK(sandbox.world("out.mc").grid == torus(8192, 8192));
    CHECK(sandbox.run("ffmpeg -v error -i lifescope-0001.mp4 -f null -").status == 0);
}

}  // namespace
}  // namespace lifescope::testing
