#include "formats/rule_text.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("formats");

using namespace std::string_literals;

PatternFile fileOf(std::string_view text) {
    return readPatternText(text, "test");
}

std::string refusalFor(const std::string& text) {
    return refusalOf([&] { worldFrom(fileOf(text)); });
}

std::string replaced(std::string_view text, char letter, std::string_view with) {
    std::string result;
    for (const char old : text) result += old == letter ? with : std::string_view(&old, 1);
    return result;
}

TEST_CASE("a rule on a line of its own counts in every format, and an offset is no rule") {
    for (const std::string cells :
         {"bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!", ".O\n..O\nOOO", "1 0\n2 1\n0 2\n1 2\n2 2"}) {
        INFO(cells);
        CHECK(fileOf("#R B36/S23\n" + cells).rule == Rule::of("36", "23"));
        CHECK(fileOf("#R\t23/36\n" + cells).cells == glider());
        CHECK_SAYS(refusalFor("#R B2x/S\n" + cells), "line 1");
    }
    CHECK(fileOf("#R -1 -1\nbo$2bo$3o!").rule == Rule{});
}

TEST_CASE("every format reads the same however an editor saved it") {
    for (const std::string text : {"#N G\nx = 3, y = 3\nbo$2bo$\n3o!\n", "!Name: G\n.O\n..O\nOOO\n",
                                   "#Life 1.05\n#D Name: G\n#P 0 0\n.*\n..*\n***\n",
                                   "#Life 1.06\n#D Name: G\n1 0\n2 1\n0 2\n1 2\n2 2\n",
                                   "[M2]\n#N G\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"}) {
        for (const std::string& variant :
             {text, replaced(text, '\n', "\r\n"), replaced(text, '\n', "\r"), replaced(text, '\n', " \t\n  "),
              "\xEF\xBB\xBF" + text, "\n\n" + text + "\n\n", text.substr(0, text.size() - 1)}) {
            CAPTURE(variant);
            CHECK(fileOf(variant).cells == glider());
            CHECK(fileOf(variant).notes.name == "G");
        }
    }
}

TEST_CASE("RLE's optional parts are optional, and its sizes only hints") {
    for (const char* text : {"bo$2bo$3o!", "bo$2bo$3o", "X=1,Y=1,Rule=b3s23\nbo$2bo$3o!",
                             "x = 9000000000000000000000, y = 3\nbo$2bo$3o! more: 3o",
                             "x = 3 y = 3\n.A$2.A$3A!", "x=3,y=3\nbx$2by$zzz!",
                             "#P 5 5\n#R 7 7\nx=3,y=3\nbo$\n#C amid\n2bo$3o!", "x=3,y=3\nb o$ 2\nbo $3o!"}) {
        CAPTURE(text);
        CHECK(cellsOf(text) == glider());
    }
    CHECK(cellsOf("x=0,y=0\n1\n2o3$o!") == cellsOf("12o$$$o!"));
    CHECK(cellsOf("x = 0, y = 0\n!").empty());
    CHECK(fileOf("#r 23/36\nx=1,y=1\no!").rule == Rule::of("36", "23"));
}

TEST_CASE("a picture's blank line is an empty row in plaintext, and nothing in Life 1.05") {
    CHECK(cellsOf("O\n\n*\n") == Pattern{{0, 0}, {0, 2}});
    CHECK(cellsOf("#P 3 -4\n*\n\n*\n#P 0 0\n.\n*") == Pattern{{3, -4}, {3, -3}, {0, 1}});
    CHECK(cellsOf(".o.\n..o\nooo\n") == glider());
    CHECK(cellsOf("-7 +9\n3\t4\n") == Pattern{{-7, 9}, {3, 4}});
}

TEST_CASE("Macrocell may have a leaf for a root, or states for leaves") {
    CHECK(cellsOf("[M2]\n*$\n") == Pattern{{-4, -3}});
    CHECK(cellsOf("[M2]\n#R LifeHistory\n1 1 2 0 3\n2 0 0 0 1\n") ==
          cellsOf("#CXRLE Pos=0,1\nx=2,y=2,rule=LifeHistory\nAB$.C!"));
}

TEST_CASE("states are read, and a rule that overrides the file's keeps those that mean the same") {
    const auto statesIn = [](const std::string& text, std::optional<Rule> rule = {}) {
        const auto cells = worldFrom(readPatternText(text, "test"), {.rule = rule}).cells.expanded();
        std::vector<int> states;
        for (Coordinate x = 0; x < 5; ++x) states.push_back(cells->stateAt({x, 0}));
        return states;
    };
    CHECK(statesIn("x=5,y=1,rule=/2/256\nX.2pAyO!") == std::vector{24, 0, 25, 25, 255});
    const std::string marked = "x=5,y=1,rule=LifeHistory\nABCFE!";
    CHECK(statesIn(marked, ruleOf("LifeSuper")) == std::vector{1, 2, 3, 6, 5});
    CHECK(statesIn(marked, Rule{}) == std::vector{1, 0, 1, 0, 1});
    CHECK(statesIn(marked, ruleOf("/2/9")) == std::vector{1, 0, 1, 0, 1});
    CHECK(statesIn("x=5,y=1,rule=/2/9\nABCDE!", ruleOf("/2/4")) == std::vector{1, 2, 3, 0, 0});
}

TEST_CASE("a pattern goes where Golly puts it") {
    const auto cornerOf = [](const char* text, const Setup& setup = {}) {
        return narrowed(worldFrom(fileOf(text), setup).cells.bounds().corner());
    };
    CHECK(cornerOf("x=3,y=5\no!") == Point{0, 0});
    CHECK(cornerOf("x=3,y=5,rule=B3/S23:T9,9\no!") == Point{-1, -2});
    CHECK(cornerOf("#CXRLE Pos=3,-4 Gen=7\nx=3,y=5,rule=B3/S23:T9,9\no!") == Point{3, -4});
    CHECK(cornerOf("#CXRLE Pos=3000,0\nx=1,y=1\no!", {Size{9, 9}}) == Point{0, 0});
    CHECK(worldFrom(fileOf("o!"), {Size{9, 7}}).grid == torus(9, 7));
    CHECK(worldFrom(fileOf("x=1,y=1,rule=B3/S23:P5\no!"), {Size{9, 7}}).grid == bounded(9, 7));
}

TEST_CASE("a rule has many spellings") {
    for (const char* text : {"B3/S23", "b3s23", "S23/B3", "B3 / S23", "23/3", "32/3", "B3/23", "Life", "life",
                             "Conway's Life", "B3/S23:T0,0"})
        CHECK(parseRule(text).rule == Rule{});
    for (const char* text : {"B2", "B2/S", "/2", "Seeds"}) CHECK(parseRule(text).rule == Rule::of("2", ""));
    for (const char* text : {"Day & Night", "DayAndNight"})
        CHECK(parseRule(text).rule == Rule::of("3678", "34678"));
    CHECK(parseRule("B3/S23:t8").grid == torus(8, 8));
    CHECK(parseRule("Life:P30,20").grid == bounded(30, 20));
}

TEST_CASE("what is not supported is refused by name") {
    CHECK_SAYS(refusalFor("x=1,y=1,rule=WireWorld\no!"), "line 1: the rule \"WireWorld\"");
    for (const auto& [text, cause] :
         {std::pair{""s, "empty"},
          {" \n\n", "empty"},
          {"#C only\n", "no pattern"},
          {"just a few words\n", "has no RLE"},
          {"#MCell 4.00\n", "MCell"},
          {" O\n  O\nOOO\n", "not spaces"},
          {"PK\x03\x04", "zip"},
          {"x\0 \0=\0"s, "UTF-16"},
          {"x=1,y=1\nB!", "state 2"},
          {"x=1,y=1,rule=LifeHistory\nG!", "state 7, but LifeHistory has only 0 to 6"},
          {"x=1,y=1\n3o12", "cut off"},
          {"x=1,y=1\no$\nx=1,y=1\no!", "second header"},
          {"x=9,y=1,rule=B3/S23:T4,4\n9o!", "9x1 pattern is larger than the 4x4"},
          {"[M2]\n*$\n4 0 0 0 2\n", "before it is defined"},
          {"[M2]\n*$\n5 0 0 0 1\n", "child of level 3"}})
        CHECK_SAYS(refusalFor(text), cause);
    CHECK_SAYS(refusalFor("!a\n.O\n.?O\n"), "test, line 3: \"?O\"");
}

TEST_CASE("input past a limit is refused before it is built") {
    std::string huge = "[M2]\n*$\n";
    std::string hollow = "[M2]\n$\n";
    for (int node = 1; node < 58; ++node)
        for (std::string* text : {&huge, &hollow})
            *text += fmt::format("{0} {1} {1} {1} {1}\n", node + 3, node);
    CHECK_SAYS(refusalOf([&] { cellsOf(huge); }), "too large");
    CHECK_SAYS(refusalFor("[M2]\n10000 0 0 0 0\n"), "past the limit");
    CHECK(cellsOf(hollow).empty());
    CHECK_SAYS(refusalFor("x=1,y=1\n99999999999999999999o!"), "count is too large");
    CHECK_SAYS(refusalFor("x=1,y=1\n999999999999999o!"), "too large");
    CHECK_SAYS(refusalFor("x=1,y=1\n2000000000000000000bo!"), "2^60");
    CHECK_SAYS(refusalFor("0 0\n-9223372036854775808 1\n"), "2^60");
    CHECK_SAYS(refusalFor("#CXRLE Gen=" + std::string(100'001, '9') + "\nx=1,y=1\no!"), "100,000 digits");
    CHECK_SAYS(refusalFor("!a\n" + std::string(9 << 20, '.')), "longer than the limit");
}

TEST_CASE("RLE's cells may all be on one line, however long") {
    std::string text = "x=1,y=1\n";
    for (int row = 0; row < 1'500'000; ++row) text += "13b2o$";
    CHECK(cellsOf(text).population() == 3'000'000);
    CHECK(cellsOf(text).bounds() == Rect{13, 0, 15, 1'500'000});
}

}  // namespace
}  // namespace lifescope::testing
