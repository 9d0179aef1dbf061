#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lifescope {

/// One of the instruction sets that the vector code is compiled for. Highway picks the best at run time.
struct InstructionSet {
    std::int64_t target = 0;

    /// Those that this processor has, the best first.
    static std::vector<InstructionSet> available();
    [[nodiscard]] std::string name() const;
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
