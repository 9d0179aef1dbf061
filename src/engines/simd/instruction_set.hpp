#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engines/circuit/netlist.hpp"

namespace lifescope {

/// One of the instruction sets that the vector code is compiled for. Highway picks the best at run time.
struct InstructionSet {
    std::int64_t target = 0;

    /// Those that this processor has, the best first.
    static std::vector<InstructionSet> available();
    static InstructionSet best() { return available().front(); }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool isAvx2() const;
    [[nodiscard]] bool isAvx512() const;
    /// In a vector of the code that is generated for it. 0 if none is.
    [[nodiscard]] int generatedWords() const { return isAvx512() ? 8 : isAvx2() ? 4 : 0; }
    /// Shifts that bring in bits from a second vector.
    [[nodiscard]] bool hasFunnelShifts() const;
    [[nodiscard]] GateSet gates() const { return isAvx512() ? GateSet::anyGate : GateSet::twoInputs; }
};

/// Holds the vector code to one instruction set, for as long as this lives.
class ForcedInstructionSet {
public:
    explicit ForcedInstructionSet(InstructionSet set);
    ForcedInstructionSet(const ForcedInstructionSet&) = delete;
    ForcedInstructionSet& operator=(const ForcedInstructionSet&) = delete;
    ~ForcedInstructionSet();
};

/// As in "CPU, AVX2, 8 threads".
std::string describeProcessor(int threads);

}  // namespace lifescope
