#pragma once

#include "core/big_integer.hpp"
#include "core/rule.hpp"
#include "core/units.hpp"

namespace lifescope {

/// A point in a world's time.
struct Generation {
    BigInteger number;

    auto operator<=>(const Generation&) const = default;
    Generation operator+(const BigInteger& steps) const { return {number + steps}; }
    Generation operator-(const BigInteger& steps) const { return {number - steps}; }
    BigInteger operator-(const Generation& other) const { return number - other.number; }
    /// None, if it has been passed.
    [[nodiscard]] BigInteger until(const Generation& later) const {
        return std::max(later - *this, BigInteger());
    }
    [[nodiscard]] Rule::Parity parity() const {
        return number.odd() ? Rule::Parity::odd : Rule::Parity::even;
    }
};

}  // namespace lifescope
