#include "core/big_integer.hpp"

#include "core/text.hpp"

namespace lifescope {

// Every result is made in a fresh number, so one that is left half made is only destroyed.
void surviveHugeNumbers() {
    static constexpr auto resize = [](void* old, std::size_t /*oldSize*/, std::size_t size) {
        void* moved = std::realloc(old, size);
        return moved != nullptr ? moved : throw std::bad_alloc();
    };
    mp_set_memory_functions([](std::size_t size) { return resize(nullptr, 0, size); }, resize, nullptr);
}

std::optional<BigInteger> BigInteger::parse(std::string_view digits) {
    if (digits.empty() || !onlyOf(digits, "0123456789")) return std::nullopt;
    return BigInteger(mpz_class(std::string(digits), 10));
}

double BigInteger::toDouble() const {
    using Limits = std::numeric_limits<double>;
    const bool finite = mpz_sizeinbase(value_.get_mpz_t(), 2) <= Limits::max_exponent;
    return finite ? value_.get_d() : sgn(value_) * Limits::max();
}

BigInteger BigInteger::toThePower(unsigned exponent) const {
    BigInteger power;
    mpz_pow_ui(power.value_.get_mpz_t(), value_.get_mpz_t(), exponent);
    return power;
}

void BigInteger::assign(std::uint64_t value) {
    if (value != 0) mpz_import(value_.get_mpz_t(), 1, 1, sizeof value, 0, 0, &value);
}

std::uint64_t BigInteger::magnitude() const {
    if (mpz_sizeinbase(value_.get_mpz_t(), 2) > 64) return std::numeric_limits<std::uint64_t>::max();
    std::uint64_t value = 0;
    mpz_export(&value, nullptr, 1, sizeof value, 0, 0, value_.get_mpz_t());
    return value;
}

}  // namespace lifescope
