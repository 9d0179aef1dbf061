#pragma once

#include <span>

#include "engines/cpu/row_layout.hpp"
#include "engines/rule_terms.hpp"

namespace lifescope {

/// Consecutive rows of one generation, wherever each is in memory.
struct RowSpan {
    const RowLayout& layout;
    std::span<std::uint64_t* const> rows;
};

/// Steps by one generation: row i of `next` comes from rows i, i + 1 and i + 2 of `cells`. Columns -1 and
/// `width` of those must hold the cells that lie there. Past `width`, `next` gets rubbish.
///
/// Row i of `next` may be row i of `cells`, if their layouts put plane 3 in different places: the work goes
/// from left to right, and that is the only plane of which it looks back at a word already passed.
void stepRowsOnce(RuleTerms rule, const RowSpan& cells, const RowSpan& next);

}  // namespace lifescope
