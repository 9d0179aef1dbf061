#pragma once

#include <span>

#include "engines/cpu/row_layout.hpp"
#include "engines/rule_terms.hpp"

namespace lifescope {

/// Steps consecutive rows by one generation: next[i] comes from rows[i], rows[i + 1] and rows[i + 2].
/// Columns -1 and `width` of the rows must hold the cells that lie there. Past `width`, next gets rubbish.
void stepRowsOnce(const RowLayout& layout, RuleTerms rule, std::span<std::uint64_t* const> rows,
                  std::span<std::uint64_t* const> next);

}  // namespace lifescope
