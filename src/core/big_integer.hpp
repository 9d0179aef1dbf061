#pragma once

#include <gmpxx.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace lifescope {

/// A whole number of any size. GMP's own class gives expressions that refer to their operands, and takes
/// 64-bit integers only where they are `long`; this one is a plain value everywhere.
class BigInteger {
public:
    BigInteger() = default;
    BigInteger(std::unsigned_integral auto value) { assign(value); }
    BigInteger(std::signed_integral auto value) {
        const auto bits = static_cast<std::uint64_t>(std::int64_t{value});
        assign(value < 0 ? 0 - bits : bits);
        if (value < 0) value_ = -value_;
    }
    /// Rounded towards zero.
    static BigInteger of(double value) { return BigInteger(mpz_class(value)); }
    /// Decimal digits and nothing else.
    static std::optional<BigInteger> parse(std::string_view digits);

    [[nodiscard]] std::string text() const { return value_.get_str(); }
    /// No larger than the largest finite double.
    [[nodiscard]] double toDouble() const;
    [[nodiscard]] bool odd() const { return mpz_odd_p(value_.get_mpz_t()) != 0; }
    /// As in two's complement.
    [[nodiscard]] bool bit(int place) const { return mpz_tstbit(value_.get_mpz_t(), place) != 0; }
    /// Of its magnitude; 1 for 0.
    [[nodiscard]] int bitWidth() const { return static_cast<int>(mpz_sizeinbase(value_.get_mpz_t(), 2)); }
    /// For 0, the largest int.
    [[nodiscard]] int trailingZeros() const {
        return static_cast<int>(
            std::min<mp_bitcnt_t>(mpz_scan1(value_.get_mpz_t(), 0), std::numeric_limits<int>::max()));
    }
    [[nodiscard]] BigInteger toThePower(unsigned exponent) const;
    /// The nearest value that the type can hold.
    template <std::integral Number>
    [[nodiscard]] Number nearest() const {
        using Limits = std::numeric_limits<Number>;
        const bool negative = sgn(value_) < 0;
        const std::uint64_t most = negative ? 0 - static_cast<std::uint64_t>(Limits::min())
                                            : static_cast<std::uint64_t>(Limits::max());
        const std::uint64_t size = std::min(magnitude(), most);
        return static_cast<Number>(negative ? 0 - size : size);
    }

    friend bool operator==(const BigInteger& left, const BigInteger& right) {
        return left.value_ == right.value_;
    }
    friend std::strong_ordering operator<=>(const BigInteger& left, const BigInteger& right) {
        return cmp(left.value_, right.value_) <=> 0;
    }
    BigInteger operator-() const { return BigInteger(-value_); }
    BigInteger operator<<(int places) const { return BigInteger(value_ << places); }
    /// Rounded down.
    BigInteger operator>>(int places) const { return BigInteger(value_ >> places); }
    friend BigInteger operator+(const BigInteger& left, const BigInteger& right) {
        return BigInteger(left.value_ + right.value_);
    }
    friend BigInteger operator-(const BigInteger& left, const BigInteger& right) {
        return BigInteger(left.value_ - right.value_);
    }
    friend BigInteger operator*(const BigInteger& left, const BigInteger& right) {
        return BigInteger(left.value_ * right.value_);
    }
    /// These two round towards zero, as the built-in integers do.
    friend BigInteger operator/(const BigInteger& left, const BigInteger& right) {
        return BigInteger(left.value_ / right.value_);
    }
    friend BigInteger operator%(const BigInteger& left, const BigInteger& right) {
        return BigInteger(left.value_ % right.value_);
    }

private:
    explicit BigInteger(mpz_class value) : value_(std::move(value)) {}

    void assign(std::uint64_t value);
    /// Without the sign, and no more than 2^64 - 1.
    [[nodiscard]] std::uint64_t magnitude() const;

    mpz_class value_;
};

/// A quotient of numbers that may each be too large for a double. The whole must not be 0.
inline double shareOf(const BigInteger& part, const BigInteger& whole) {
    const int excess = std::max(whole.bitWidth() - 64, 0);
    return (part >> excess).toDouble() / (whole >> excess).toDouble();
}

/// From now on, a number with no memory for it throws std::bad_alloc. GMP itself would end the process.
void surviveHugeNumbers();

using Population = BigInteger;

}  // namespace lifescope
