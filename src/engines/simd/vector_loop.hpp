#pragma once

#include <functional>

#include "engines/simd/vector_program.hpp"

namespace lifescope {

/// A VectorProgram that is ready to run, on any number of threads at once: as machine code with AVX2 or
/// AVX-512, and otherwise by interpreting it.
class VectorLoop {
public:
    /// The loop goes along `words` words, rounded up to 8, or to a whole turn. Each time round, it leaves off
    /// after writing `rows` rows.
    using Function = void(const std::uint64_t* const* from, std::uint64_t* const* to, Coordinate words,
                          Coordinate rows);

    explicit VectorLoop(const VectorProgram& program);

    /// The most that it can write.
    [[nodiscard]] Coordinate rows() const { return rows_; }
    void operator()(const std::uint64_t* const* from, std::uint64_t* const* to, Coordinate words,
                    Coordinate rows) const {
        function_(from, to, words, rows);
    }

private:
    std::function<Function> function_;
    Coordinate rows_;
};

}  // namespace lifescope
