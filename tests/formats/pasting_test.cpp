#include "formats/setup.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("formats");

TEST_CASE("any format reads the same in any wrapping") {
    for (const std::string pattern :
         {"#N Glider\n#C see `this` [or that]\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
          "x = 3, y = 3, rule = HighLife bo$2bo $3o!", "bo$2bo$3o!", "!Name: Glider\n.O.\n..O\nOOO",
          ".X.\n..X\nXXX", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2", "[M2] (any)\n.*$..*$***$\n4 0 0 0 1",
          "xq4_153"}) {
        const PatternFile clean = readPatternText(pattern, "test");
        CHECK(clean.cells.population() == 5);
        for (const std::string_view wrapping :
             {"[code]{}[/code]", "[CODE]\n{}\n[/CODE]\nThanks!", "Code: Select all\n{}",
              "CODE: SELECT ALL\r\n\r\n{}\r\n", "try this:\n```\n{}\n```\nneat, no?", "```rle\n{}\n```",
              "# A heading\nIn `B3/S23` I found:\n~\n[code]\n{}\n[/code]",
              "I found this.\nIs it known?\n\n{}\n"}) {
            const std::string text = fmt::format(fmt::runtime(wrapping), pattern);
            INFO(text);
            const PatternFile file = readPatternText(text, "test");
            CHECK(file.cells == clean.cells);
            CHECK(file.rule == clean.rule);
            CHECK(file.notes == clean.notes);
        }
    }
}

TEST_CASE("RLE survives being run into one line, and a web page's spaces") {
    for (const char* text :
         {"x = 3, y = 3, rule = B36/S23 bo$2bo$3o!", "look: x=3,y=3,rule=23/36 bo$ 2bo$3o! nice",
          "`x = 3, y = 3, rule = B36 / S23 b o$2bo$3o!`",
          "#N Glider #C small x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
          "x\u00A0=\u00A03, y = 3, rule\u00A0= B36/S23\u200B\nbo$2bo$3o!\u00A0",
          "x = 3, y = 3, h = -7, v = 3, rule = B36/S23, speed = 2\nbo$2bo$3o!"}) {
        INFO(std::string(text));
        CHECK(cellsOf(text) == glider());
        CHECK(readPatternText(text, "test").rule == Rule::of("36", "23"));
    }
    CHECK(readPatternText("#N Glider #C small x = 3, y = 3 bo$2bo$3o!", "test").notes.name == "Glider");
    CHECK(readPatternText("x = 3, y = 3, rule = Life:T20,10 bo$2bo$3o!", "test").grid == torus(20, 10));
    CHECK_FALSE(readPatternText("x = 3, y = 3 bo$2bo$3o!", "test").statesRule);
}

TEST_CASE("dblife, and a generation before 0") {
    CHECK(cellsOf("! a note\n3k2h@!\n.O\n2.O\n3O\n") == glider());
    CHECK(cellsOf("12.O\n") == Pattern{{12, 0}});
    const World world = worldFrom(readPatternText("#CXRLE Pos=0,0 Gen=-12\nbo$2bo$3o!", "test"));
    CHECK(world.generation.number == -12);
    CHECK(worldFrom(readPatternText(rleText(world), "test")) == world);
}

TEST_CASE("what is ambiguous or cut off is refused, at its own line") {
    for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"[code]3o$o![/code] or [code]o$3o![/code]", "more than one pattern"},
             {"two:\nx = 3, y = 1\n3o!\nand\nx = 2, y = 1\n2o!", "more than one pattern"},
             {"Hello.\n\n```\nx = 3, y = 1\n3o?\n```", "line 5"},
             {"x = 3, y = 1, rul = B36/S23\n3o!", "rul"},
             {"x = 3, y = 1, B36/S23\n3o!", "B36/S23"},
             {"selectall", "has no RLE"},
             {"xs6_69", "cut off"},
             {"xq4_15y", "cut off"},
             {"xq1_11_22", "two-state"},
             {"xs4_33\nxs4_33", "alone"},
             {"Well...\n...\nno\n1 2\n", "has no RLE"}}) {
        const std::string given = text;
        INFO(given);
        CHECK_SAYS(refusalOf([&] { cellsOf(given); }), cause);
    }
}

}  // namespace
}  // namespace lifescope::testing
