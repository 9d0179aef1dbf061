#include "support/sandbox.hpp"
#include "support/viewing.hpp"
#include "terminal/text_frame.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("terminal");

/// Runs the script against a shell in a real pseudo-terminal, 80x24, in which `lifescope term` has been
/// started.
std::string inTerminal(std::string_view options, std::string_view script) {
    return fmt::format(R"sh(
tm() {{ tmux -u -S "$HOME/tmux" -f /dev/null "$@"; }}
shows() {{ tm capture-pane -p | grep -q -- "$1"; }}
trap 'tm kill-server' EXIT
cat > ../inside <<'END'
before=$(stty -g)
TERM=xterm-256color lifescope term {}
echo "status $? and $([ "$before" = "$(stty -g)" ] && echo restored)"
sleep 600
END
tm new-session -d -x 80 -y 24 bash ../inside
{})sh",
                       options, script);
}

TEST_CASE("braille, half blocks and stars each show a glider") {
    const auto shown = [](Glyphs glyphs) {
        TestViewer viewer({.grid = torus(4, 4), .cells = translated(glider(), {-2, -2})});
        viewer.camera().setScreen({4, 4});
        viewer.camera().jumpTo({});
        viewer.refresh();
        return TextFrame(*viewer.frame().view(ViewId::main), glyphs, TextFrame::Shading::none).plainText();
    };
    CHECK(shown(Glyphs::braille) == "\u282C\u2806\n");
    CHECK(shown(Glyphs::blocks) == " \u2580\u2584\n\u2580\u2580\u2580\n");
    CHECK(shown(Glyphs::ascii) == "  *\n    *\n* * *\n\n");
}

TEST_CASE("a glider is hot and a block is not, close up and from far off") {
    Pattern cells = translated(glider(), {-20, 1});
    cells.add({{16, 0}, {17, 0}, {16, 1}, {17, 1}});
    TestViewer viewer({.grid = torus(64, 16), .cells = cells});
    for (const int level : {0, 2}) {
        viewer.camera().setScreen({64 >> level, 16 >> level});
        viewer.camera().jumpTo({{}, {-1.0 * level}});
        viewer.refresh();
        const TextFrame frame(*viewer.frame().view(ViewId::main), Glyphs::blocks, TextFrame::Shading::colour);
        int lit = 0;
        for (Coordinate index = 0; index < frame.size().area(); ++index) {
            const Point place{index % frame.size().width, index / frame.size().width};
            if (frame[place].glyph == U' ') continue;
            ++lit;
            CHECK((frame[place].front.heat > 0.2) == (place.x < frame.size().width / 2));
        }
        CHECK(lit >= 2);
    }
}

TEST_CASE("the classic display: a glider on a 39x24 torus fills an 80x24 terminal") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(inTerminal("--ascii --size 39x24 --pattern glider --paused",
                                                        R"(await "shows '\* \* \*'"; tm capture-pane -p)"));
    const std::string margin(38, ' ');
    CHECK(outcome.output == std::string(11, '\n') + margin + "  *\n" + margin + "    *\n" + margin +
                                "* * *\n" + std::string(10, '\n'));
}

TEST_CASE("keys, the mouse, help and resizing work, and quitting restores the terminal") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(inTerminal("--density 0 --paused -o out.rle", R"(
await "shows 'H is help'"; tm send-keys h; await "shows 'drop a glider'"
tm send-keys Escape; await "shows 'pop 0'"
tm send-keys g . . . .; await "shows 'gen 4  pop 5'"
tm send-keys -l $'\e[<2;11;3M\e[<34;21;3M\e[<2;21;3m'; await "shows 'pop 26'"
tm resize-window -x 120 -y 40; await 'tm capture-pane -p | tail -n 1 | grep -q "160x92 torus"'
tm send-keys q; await "shows 'status 0 and restored'"
tm display -p '#{alternate_on} #{mouse_any_flag} #{cursor_flag}')"));
    INFO(outcome.errors);
    CHECK(outcome.output == "0 0 1\n");
    CHECK(sandbox.world("out.rle").cells.population() == 26);
}

TEST_CASE("Ctrl+C, a signal and an error all restore the terminal") {
    for (const char* ending :
         {"tm send-keys C-c; await \"shows 'status 0 and restored'\"",
          "pkill -P \"$(tm display -p '#{pane_pid}')\"; await \"shows 'status 0 and restored'\"",
          "rmdir folder; tm send-keys q; await \"shows 'status 1 and restored'\" && shows 'cannot write'"}) {
        const Sandbox sandbox;
        const ScriptResult outcome = sandbox.run(
            "mkdir folder\n" +
            inTerminal("-o folder/out.rle", fmt::format("await \"shows 'H is help'\"; {}", ending)));
        INFO(outcome.errors);
        CHECK(outcome.status == 0);
    }
}

TEST_CASE("a drawing survives kill -9, and is offered at the next start until it is saved") {
    const Sandbox sandbox;
    const std::string kept = "ls ~/.local/share/lifescope/unsaved-*/drawing.json";
    const std::string killed = inTerminal("--density 0 --paused", fmt::format(R"sh(
count() {{ {} 2>/dev/null | wc -l; }}; before=$(count)
await "shows 'H is help'"; tm send-keys g; await 'test $(count) -gt $before'
pkill -9 -P "$(tm display -p '#{{pane_pid}}')"; await "shows 'status 137'")sh",
                                                                              kept));
    REQUIRE(sandbox.run(killed).status == 0);
    REQUIRE(sandbox.run(killed).status == 0);
    const ScriptResult outcome = sandbox.run(inTerminal("--pattern block -o out.rle", R"(
await "shows '2 drawings from earlier'"; tm send-keys d; await "shows 'A drawing from an earlier'"
tm send-keys y; await "shows 'pop 5'"; tm send-keys q; await "shows 'status 0'")"));
    INFO(outcome.errors);
    CHECK(sandbox.world("out.rle").cells.population() == 5);
    CHECK(sandbox.run(kept).status != 0);
}

TEST_CASE("a file's name cannot send the terminal codes") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "#N \033]2;owned\007name\nx=1,y=1\no!");
    const ScriptResult outcome =
        sandbox.run(inTerminal("a.rle", "await \"shows ']2;owned.name'\"; tm display -p '#{pane_title}'"));
    CHECK(outcome.status == 0);
    CHECK(outcome.output.find("owned") == std::string::npos);
}

TEST_CASE("into a pipe it prints plain frames, until the reader has had enough") {
    const Sandbox sandbox;
    const ScriptResult outcome = sandbox.run(
        "set -o pipefail; lifescope term --ascii --size 39x24 --pattern glider --step 4 | head -n 50");
    CHECK(outcome.status == 0);
    CHECK_SAYS(outcome.output, "generation 0, population 5\n\n");
    CHECK_SAYS(outcome.output, "generation 4, population 5\n");
    CHECK(outcome.output.find('\033') == std::string::npos);
}

TEST_CASE("plain frames begin again from generation 0 after an automatic reseed") {
    const ScriptResult outcome = Sandbox().run(
        "timeout 60 lifescope term --size 8 --density 0 --auto-reseed --frames 1000000 | grep -m 2 "
        "'^generation 0,'");
    CHECK(outcome.output == "generation 0, population 0\ngeneration 0, population 0\n");
}

}  // namespace
}  // namespace lifescope::testing
