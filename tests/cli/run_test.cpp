#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("cli");

TEST_CASE("every engine gives one result, and reports it") {
    const Sandbox sandbox;
    for (const std::string engine : {"reference", "cpu", "fragment", "compute"}) {
        const auto report =
            sandbox.report(fmt::format("lifescope run --engine {0} --size 131x77 --seed 5 --density 0.3 "
                                       "--generations 50 --json -o {0}.rle",
                                       engine));
        CHECK(sandbox.read(engine + ".rle") == sandbox.read("reference.rle"));
        CHECK(report["engine"] == engine);
        CHECK(report["rule"] == "B3/S23");
        CHECK(report["topology"] == "torus");
        CHECK(report["generation"] == 50);
        CHECK(report["population"] == sandbox.world("reference.rle").cells.expanded()->population());
        CHECK(report["cell_updates_per_second"].get<double>() ==
              doctest::Approx(131 * 77 * 50 / report["seconds"].get<double>()));
    }
}

TEST_CASE("a run may be of any length, and is reported in full") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(
        "lifescope run --pattern gosper-gun --generations 3e40 -o a.mc; lifescope run a.mc --generations "
        "3e40 --json");
    CHECK_SAYS(outcome.output, ("population 5" + std::string(37, '0') + "36\n").c_str());
    CHECK_SAYS(outcome.output, ("\"population\":1" + std::string(38, '0') + "36,").c_str());
    CHECK_SAYS(sandbox.run("lifescope run a.mc --generations 0 -o a.rle").errors, ".mc");

    // What is skipped is no measure of speed.
    const auto report = sandbox.report("lifescope run --size 1024 --density 0 --generations 1e15 --json");
    CHECK(report["generation"] == 1'000'000'000'000'000);
    CHECK(report["cell_updates_per_second"].get<double>() < 1e14);
}

TEST_CASE("stopping, saving and running on equals never having stopped") {
    const Sandbox sandbox;
    for (const char* start :
         {"--size 90x70 --topology bounded --rule B36/S23 --seed 1", "--pattern gosper-gun"}) {
        sandbox.run(
            fmt::format("lifescope run {0} --generations 300 -o whole.rle; lifescope run {0} --generations "
                        "101 -o half.rle.gz;"
                        "lifescope run - --generations 199 -o rest.rle < half.rle.gz",
                        start));
        CHECK(sandbox.read("rest.rle") == sandbox.read("whole.rle"));
        CHECK(sandbox.world("rest.rle").generation == Generation{300});
    }
}

TEST_CASE("the population table has a row every so many generations, and the last") {
    const Sandbox sandbox;
    sandbox.run("lifescope run --pattern gosper-gun --generations 90 --every 60 --population-csv a.csv");
    CHECK(sandbox.read("a.csv") == "generation,population\n0,36\n60,46\n90,51\n");
}

TEST_CASE("a generation past 2^64 is reported, tabulated and saved in full") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(R"(printf '#CXRLE Gen=5\n3o!' | lifescope run - --json -o a.rle \
        --generations 18446744073709551615 --every 18446744073709551614 --population-csv a.csv)");
    CHECK_SAYS(outcome.output, R"("generation":18446744073709551620,"population":3,)");
    CHECK(sandbox.read("a.csv") ==
          "generation,population\n5,3\n18446744073709551619,3\n18446744073709551620,3\n");
    CHECK_SAYS(sandbox.read("a.rle"), "Gen=18446744073709551620\n");
}

TEST_CASE("--rule overrides a rule that would be refused, but not its grid") {
    const Sandbox sandbox;
    sandbox.run("echo 'x = 3, y = 1, rule = WireWorld:T9,7' > wire.rle; echo 3o! >> wire.rle");
    CHECK(sandbox.run("lifescope run wire.rle --generations 1").status == 1);
    const auto report = sandbox.report("lifescope run wire.rle --rule B3/S23 --generations 1 --json");
    CHECK(report["population"] == 3);
    CHECK(report["width"] == 9);
    CHECK(sandbox.run("sed s/:T/:Q/ wire.rle | lifescope run - --rule B3/S23 --generations 1").status == 1);
}

TEST_CASE("a picture fits the pattern, or has the size asked for") {
    const Sandbox sandbox;
    sandbox.run(
        "lifescope run --pattern glider --generations 0 -o a.png; lifescope run --size 4000 --generations 30 "
        "--image 301x200 --theme paper -o b.png");
    const Picture picture = sandbox.picture("a.png");
    REQUIRE(picture.size == Size{7 * 32, 7 * 32});
    for (Coordinate index = 0; index < 49; ++index)
        CHECK((picture[{index % 7 * 32 + 16, index / 7 * 32 + 16}][1] > 100) ==
              glider().contains({index % 7 - 2, index / 7 - 2}));
    CHECK(sandbox.picture("b.png").size == Size{301, 200});
    CHECK(sandbox.picture("b.png")[{0, 0}] == Picture::Pixel{0xE9, 0xE3, 0xD5, 0xFF});
}

TEST_CASE("a film has its frames, whatever its name") {
    const Sandbox sandbox;
    for (const char* name : {"./-i $(touch owned); 'a'.mp4", "pipe:b.webm", "c %d.gif"}) {
        sandbox.write("../name", name);
        const ScriptResult outcome = sandbox.run(
            R"sh(lifescope run --pattern acorn --generations 40 --every 4 --fps 10 --image 161x121 --record "$(cat ../name)" >&2 &&
ffprobe -v error -count_frames -show_entries stream=nb_read_frames,r_frame_rate -of csv=p=0 "file:$(cat ../name)")sh");
        INFO(outcome.errors);
        CHECK(outcome.output == "10/1,11\n");
    }
    CHECK(sandbox.files().size() == 3);
}

TEST_CASE("--view aims a picture") {
    const Sandbox sandbox;
    sandbox.run(
        "lifescope run --pattern glider --generations 400 --view 102,101,20 --image 100x60 --look plain -o "
        "a.png");
    const Picture picture = sandbox.picture("a.png");
    for (Coordinate index = 0; index < 15; ++index)
        CHECK((picture[{index % 5 * 20 + 10, index / 5 * 20 + 10}][1] > 100) ==
              glider().contains({index % 5, index / 5}));
}

TEST_CASE("a video names its codec and its colours, which play back as they were drawn") {
    const Sandbox sandbox;
    for (const auto& [name, codec] : {std::pair{"a.mp4", "h264"}, {"a.webm", "vp9"}}) {
        const ScriptResult outcome = sandbox.run(fmt::format(R"(
lifescope run --pattern block --generations 3 --view 0,0,64 --image 64 --look plain --record {0} >&2
ffprobe -v error -show_entries stream=codec_name,color_space,color_transfer,color_primaries -of csv=p=0 {0}
ffmpeg -v error -y -i {0} -frames:v 1 -vf scale=in_color_matrix=bt709,setparams=color_trc=iec61966-2-1 frame.png)",
                                                             name));
        CHECK(outcome.output == fmt::format("{},bt709,bt709,bt709\n", codec));
        const Picture::Pixel pixel = sandbox.picture("frame.png")[{32, 32}];
        CHECK(std::abs(pixel[0] - 0x4F) + std::abs(pixel[1] - 0x7B) + std::abs(pixel[2] - 0xE8) <= 9);
    }
}

TEST_CASE("a GIF lasts as long as its rate says") {
    const ScriptResult outcome = Sandbox().run(R"(
lifescope run --pattern glider --generations 89 --image 32 --record a.gif >&2
ffprobe -v error -show_entries format=duration -of csv=p=0 a.gif)");
    CHECK(std::stod(outcome.output) == doctest::Approx(3).epsilon(0.005));
}

TEST_CASE("a film's tour goes down to the cells") {
    const Sandbox sandbox;
    sandbox.run(
        R"(lifescope run --size 3000 --soup blobs --seed 1 --generations 60 --fps 4 --image 320x240 --tour --look plain --record a.mp4
ffmpeg -v error -sseof -0.3 -i a.mp4 -frames:v 1 last.png)");
    CHECK(std::ranges::count_if(sandbox.picture("last.png").pixels,
                                [](const auto& pixel) { return pixel[1] > 150; }) > 2000);
}

TEST_CASE("the benchmark checks what it times") {
    const auto report = Sandbox().report("lifescope bench --quick --json");
    CHECK(report["rates"].size() == 6);
    for (const auto& row : report["rates"]) CHECK(row["correct"] == true);
    CHECK(report["dense_and_sparse"].size() == 7);
    const auto rules = Sandbox().report("lifescope bench --rules --quick --json")["rates"];
    CHECK(std::ranges::count(rules, true, [](const auto& row) { return row["correct"] == true; }) == 6);
    CHECK(Sandbox().report("lifescope bench --operations --quick --json")["operations"].size() == 11);
}

TEST_CASE("the manual has the action table as it is, and every option") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run("cd '" LIFESCOPE_SOURCE R"sh('
diff <(lifescope controls) <(grep '^|' docs/controls.md)
for option in $(for command in '' run term bench; do lifescope $command --help; done | grep -o -- '--[a-z-]*' | sort -u); do
    grep -q -- "$option" docs/command-line.md || echo "command-line.md lacks $option"
    sed 's/\\-/-/g' docs/lifescope.1 | grep -q -- "$option" || echo "lifescope.1 lacks $option"
done
lifescope --version | grep -x 'lifescope [0-9.]*' | cut -c 1-9)sh");
    CHECK(outcome.output == "lifescope\n");
}

}  // namespace
}  // namespace lifescope::testing
