#include <sstream>

#include "platform/atomic_file.hpp"
#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("formats");

namespace fs = std::filesystem;

void save(const fs::path& path, const World& world) {
    const Progress progress;
    writePatternFile(path, world, progress);
}

World randomWorld(Dice& dice) {
    World world{
        .rule = dice.rule(),
        .generation = {BigInteger(dice.oneIn(2) ? 0 : dice.seed()) * (dice.oneIn(2) ? 1 : dice.seed())}};
    if (world.rule.fillsTheVoid() || dice.oneIn(2))
        world.grid = {dice.oneIn(2) ? Topology::torus : Topology::bounded,
                      {dice.between(1, 300), dice.between(1, 300)}};
    const Point far =
        dice.oneIn(2) ? Point{} : dice.pointIn(Rect::centred({coordinateLimit, coordinateLimit}));
    const Rect area = world.grid.finite() ? world.grid.bounds() : Rect::centred({300, 300}).moved(far);
    Pattern cells;
    for (Coordinate patch = dice.between(0, 3); patch > 0; --patch)
        cells.add(Soup{dice.seed(), static_cast<double>(dice.between(0, 4)) / 4}.fill(dice.rectIn(area)));
    world.cells = cells;
    if (dice.oneIn(2)) world.notes = {"A name", "Caf\xE9", {"x = 3, y = 3", "", "  indented #C !", "o$o!"}};
    return world;
}

TEST_CASE("any world comes back whole from every format") {
    const Sandbox sandbox;
    Dice dice(1);
    for (int round = 0; round < 40; ++round) {
        const World world = randomWorld(dice);
        for (const char* name : {"a.rle", "a.cells", "a.lif", "a.mc", "a.rle.gz", "A.MC.GZ"}) {
            INFO(name, ", round ", round);
            save(sandbox / name, world);
            CHECK(sandbox.world(name) == world);
        }
    }
    CHECK(sandbox.read("a.rle.gz").starts_with("\x1F\x8B"));
}

TEST_CASE("states and every kind of grid come back whole, and a format that cannot hold states is refused") {
    const Sandbox sandbox;
    Dice dice(2);
    for (const char* grid : {"T0,0", "T99+3,80", "K99*,80", "K99,80*", "C99,80", "S99", "T0,80", "P99,0"}) {
        for (const char* rule : {"/2/3", "LifeHistory", "LifeSuper", "2/2/256"}) {
            const World world{parseGrid(grid),
                              ruleOf(rule),
                              {5},
                              {},
                              dice.cellsIn(dice.rectIn(Rect::centred({99, 80})), ruleOf(rule))};
            for (const char* name : {"a.rle", "a.mc"}) {
                INFO(name, " under ", ruleText(world.rule, world.grid));
                save(sandbox / name, world);
                CHECK(sandbox.world(name) == world);
            }
            for (const char* name : {"a.cells", "a.lif.gz"})
                CHECK_SAYS(refusalOf([&] { save(sandbox / name, world); }), "cannot hold the");
        }
    }
    CHECK(sandbox.files().size() == 2);
}

TEST_CASE("RLE is written as Golly writes it") {
    const World world{
        torus(8, 6), Rule::of("36", "23"), {12}, {"N", "O", {"C"}}, translated(glider(), {-1, -2})};
    CHECK(rleText(world) ==
          "#CXRLE Pos=-1,-2 Gen=12\n#N N\n#O O\n#C C\nx = 3, y = 3, rule = B36/S23:T8,6\nbo$2bo$3o!\n");
    std::istringstream lines(clipboardText(Soup{1}.fill({0, 0, 99, 99}), {}));
    for (std::string line; std::getline(lines, line);) CHECK(line.size() <= 70);
}

TEST_CASE("cells at the ends of the coordinates are saved, or refused if the format would be huge") {
    const Sandbox sandbox;
    const World world{
        .cells = Pattern{{-coordinateLimit, -coordinateLimit}, {coordinateLimit - 1, coordinateLimit - 1}}};
    for (const char* name : {"a.rle", "a.lif", "a.mc"}) {
        save(sandbox / name, world);
        CHECK(sandbox.world(name) == world);
    }
    CHECK_SAYS(refusalOf([&] { save(sandbox / "a.cells", world); }), "too large for plaintext");
}

TEST_CASE("a save that fails leaves the old file, and no litter") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "old");
    const std::stop_source stop;
    stop.request_stop();
    const Progress progress(stop.get_token());
    CHECK_THROWS_AS(writePatternFile(sandbox / "a.rle", {.cells = glider()}, progress), Refusal);
    CHECK(sandbox.read("a.rle") == "old");
    CHECK(sandbox.files() == std::vector<std::string>{"a.rle"});
}

TEST_CASE("a save keeps a file's permissions, and writes through a link") {
    const Sandbox sandbox;
    sandbox.write("private.rle", "old");
    constexpr auto secret = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(sandbox / "private.rle", secret);
    fs::create_symlink("private.rle", sandbox / "link.rle");
    save(sandbox / "link.rle", {.cells = glider()});
    CHECK(sandbox.world("private.rle").cells == glider());
    CHECK(fs::status(sandbox / "private.rle").permissions() == secret);
}

TEST_CASE("damaged gzip is refused, even if the pattern in it looks complete") {
    const Sandbox sandbox;
    save(sandbox / "a.rle.gz", {.cells = glider()});
    std::string bytes = sandbox.read("a.rle.gz");
    sandbox.write("short", bytes.substr(0, bytes.size() - 4));
    bytes[bytes.size() - 6] ^= 1;
    sandbox.write("flipped", bytes);
    CHECK_SAYS(refusalOf([&] { std::ignore = sandbox.world("short"); }), "cut off");
    CHECK_SAYS(refusalOf([&] { std::ignore = sandbox.world("flipped"); }), "damaged");
}

}  // namespace
}  // namespace lifescope::testing
