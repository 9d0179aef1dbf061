#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace lifescope {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

class Stopwatch {
public:
    [[nodiscard]] Seconds elapsed() const { return Clock::now() - start_; }

private:
    Clock::time_point start_ = Clock::now();
};

/// A number of steps that could be taken one by one. The generation that they lead to is a Generation.
struct Generations {
    std::uint64_t count = 0;

    auto operator<=>(const Generations&) const = default;
    constexpr Generations operator+(Generations other) const { return {count + other.count}; }
    constexpr Generations operator-(Generations other) const { return {count - other.count}; }
    constexpr Generations& operator+=(Generations other) { return *this = *this + other; }
    constexpr Generations& operator-=(Generations other) { return *this = *this - other; }
};

struct Bytes {
    std::uint64_t count = 0;

    static constexpr Bytes mebibytes(std::uint64_t count) { return {count << 20}; }

    auto operator<=>(const Bytes&) const = default;
};

}  // namespace lifescope
