#pragma once

#include <memory>
#include <optional>

#include "core/bits.hpp"
#include "core/rule.hpp"
#include "engines/circuit/circuit.hpp"
#include "engines/simd/vector_loop.hpp"

namespace lifescope {

/// A column of cells one word wide, a word a row, with a vector's lanes going down it. What lies beside it is
/// taken to be empty, and what lies past its ends is anything; so what is wrong creeps in by a cell a
/// generation.
class Tape {
public:
    /// A vector loop may run over the end of its rows by less than this, at either end.
    static constexpr int overrun = 32;
    static constexpr int mostRows = 3072;
    static constexpr Coordinate digitWords = mostRows + 2 * overrun;

    explicit Tape(int digits) : lines_(digits * digitWords / 8) {}

    [[nodiscard]] int digits() const { return static_cast<int>(std::ssize(lines_) * 8 / digitWords); }
    [[nodiscard]] RowBits* rows(int digit) {
        return lines_.data()->words.data() + overrun + digit * digitWords;
    }

private:
    struct alignas(64) Line {
        std::array<RowBits, 8> words{};
    };

    std::vector<Line> lines_;
};

class TapeStepper {
public:
    explicit TapeStepper(const Rule& rule, InstructionSet set = InstructionSet::best());

    [[nodiscard]] int digits() const { return digits_; }
    /// Whether stepping a row costs less than copying it in and out.
    [[nodiscard]] bool isCheap() const { return isCheap_; }
    /// Steps the first `rows` by a generation.
    void operator()(Tape& cells, Tape& next, Coordinate rows) const {
        const RowBits* from = cells.rows(0);
        RowBits* to = next.rows(0);
        loop_(&from, &to, rows, 1);
    }

private:
    TapeStepper(const Circuit& transposed, InstructionSet set);

    VectorLoop loop_;
    int digits_;
    bool isCheap_;
};

/// For the plane, which holds the cells that differ from its background.
class PlaneSteppers {
public:
    explicit PlaneSteppers(const Rule& rule) : fromEven_(rule.againstBackground(Rule::Parity::even)) {
        if (rule.flashes()) fromOdd_.emplace(rule.againstBackground(Rule::Parity::odd));
    }

    [[nodiscard]] const TapeStepper& from(Rule::Parity parity) const {
        return parity == Rule::Parity::odd && fromOdd_ ? *fromOdd_ : fromEven_;
    }

private:
    TapeStepper fromEven_;
    std::optional<TapeStepper> fromOdd_;
};

}  // namespace lifescope
