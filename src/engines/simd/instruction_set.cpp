#include "engines/simd/instruction_set.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

namespace lifescope {

std::vector<InstructionSet> InstructionSet::available() {
    std::vector<InstructionSet> sets;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) sets.push_back({target});
    return sets;
}

std::string InstructionSet::name() const {
    return isAvx512() ? "AVX-512" : hwy::TargetName(target);
}

bool InstructionSet::isAvx2() const {
    return target == HWY_AVX2;
}

// Highway numbers the variants of AVX-512 downwards from the plain one.
bool InstructionSet::isAvx512() const {
    return target <= HWY_AVX3;
}

bool InstructionSet::hasFunnelShifts() const {
    return target <= HWY_AVX3_DL;
}

ForcedInstructionSet::ForcedInstructionSet(InstructionSet set) {
    hwy::SetSupportedTargetsForTest(set.target);
}

ForcedInstructionSet::~ForcedInstructionSet() {
    hwy::SetSupportedTargetsForTest(0);
}

std::string describeProcessor(int threads) {
    return fmt::format("CPU, {}, {} thread{}", InstructionSet::best().name(), threads,
                       threads == 1 ? "" : "s");
}

}  // namespace lifescope
