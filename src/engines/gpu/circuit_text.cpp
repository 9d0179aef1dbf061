#include "engines/gpu/circuit_text.hpp"

#include <fmt/core.h>

#include <utility>

#include "engines/circuit/circuit.hpp"

namespace lifescope {
namespace {

using Names = std::vector<std::string>;

/// As in "marks[0]", "marks[1]".
Names numbered(fmt::format_string<const int&> pattern, std::size_t count) {
    Names names;
    for (int number = 0; number < static_cast<int>(count); ++number)
        names.push_back(fmt::format(pattern, std::as_const(number)));
    return names;
}

/// GLSL has no gate of three inputs. A compiler that has one finds it again among these.
std::string statementsOf(const Netlist& netlist, const Names& inputs, const Names& outputs) {
    std::string text;
    int made = 0;
    const Names results = netlist.lowered().apply(inputs, [&](GateTable table, const auto& from) {
        const std::string value = table == gates::notFirst     ? fmt::format("~{}", from[0])
                                  : table == gates::secondOnly ? fmt::format("~{} & {}", from[0], from[1])
                                                               : fmt::format("{} {} {}", from[0],
                                                                             table == gates::both     ? '&'
                                                                             : table == gates::either ? '|'
                                                                                                      : '^',
                                                                             from[1]);
        std::string name = fmt::format("gate{}", made++);
        text += fmt::format("Word {} = {}; ", name, value);
        return name;
    });
    for (std::size_t output = 0; output < outputs.size(); ++output)
        text += fmt::format("{} = {}; ", outputs[output], results[output]);
    return text;
}

GateSet gateSetOf(gl::Vendor vendor) {
    if (vendor == gl::Vendor::nvidia) return GateSet::anyGate;
    return vendor == gl::Vendor::amd ? GateSet::andOr : GateSet::twoInputs;
}

}  // namespace

gl::Defines cellDefines(const Rule& rule) {
    return gl::Defines().value("DIGITS", rule.digits()).unrolledLoop("FOR_EACH_DIGIT", rule.digits());
}

gl::Defines steppingDefines(gl::Vendor vendor, Topology topology, const Rule& rule) {
    const GateSet gates = gateSetOf(vendor);
    const auto circuit = compiled(rule, gates == GateSet::anyGate ? gates : GateSet::twoInputs);
    gl::Defines defines = cellDefines(rule)
                              .value("GATES", static_cast<int>(gates))
                              .flag("AMD", vendor == gl::Vendor::amd)
                              .flag("FEW_REGISTERS", vendor == gl::Vendor::intel)
                              .unrolledLoop("FOR_EACH_PLANE", planesPerBlock)
                              .flag("CONWAY", rule.isConway())
                              .flag("SYMMETRIC", circuit->symmetric)
                              .code("TEXEL_FORMAT", rule.digits() == 2 ? "rg32ui" : "rgba32ui")
                              .flag("DEAD_EDGES", topology == Topology::bounded);
    if (rule.isConway()) return defines;

    const std::size_t marks = circuit->cell.outputs.size();
    const std::size_t signals = circuit->row.outputs.size();
    const Names digits = numbered("digits[{}]", rule.digits());
    std::string eachSignal;
    for (const std::string& call : numbered("each(signal{}) ", signals)) eachSignal += call;
    return defines.value("MARKS", static_cast<int>(marks))
        .unrolledLoop("FOR_EACH_MARK", static_cast<int>(marks))
        .code("FOR_EACH_SIGNAL(each)", eachSignal)
        .code("CELL_GATES",
              fmt::format("{{{}}}", statementsOf(circuit->cell, digits, numbered("cellMarks[{}]", marks))))
        .code("ROW_GATES",
              statementsOf(circuit->row, numbered("marks[{}]", 3 * marks), numbered("sum.signal{}", signals)))
        .code("SQUARE_GATES", statementsOf(circuit->square,
                                           joined({numbered("SIGNAL(above.signal{})", signals),
                                                   numbered("SIGNAL(middle.signal{})", signals),
                                                   numbered("SIGNAL(below.signal{})", signals), digits}),
                                           numbered("next[{}]", digits.size())));
}

}  // namespace lifescope
