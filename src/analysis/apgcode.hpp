#pragma once

#include "analysis/fate.hpp"
#include "core/transform.hpp"

#include <string>

namespace lifescope {

/// The digits of an apgcode: 32 for the columns, and all 36 for the length of a gap.
constexpr std::string_view apgcodeDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int apgcodeStripHeight = 5;

/// Writes the apgcodes of one rule's objects. The stepper must outlive it.
class Speller {
public:
    explicit Speller(const Stepper& stepper);

    /// The same for every phase, and for every orientation in which the rule would treat it alike. One that
    /// is too large to spell out is "ov_", as on Catagolue.
    [[nodiscard]] std::string apgcodeOf(const Shape& shape, const Recurrence& recurrence) const;

private:
    const Stepper& stepper_;
    std::vector<Orientation> orientations_;
};

/// Empty if it has none in assets/objects.tsv.
[[nodiscard]] std::string_view commonNameOf(std::string_view apgcode, const Rule& rule);

}  // namespace lifescope
