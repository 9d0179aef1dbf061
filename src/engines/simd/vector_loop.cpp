#include "engines/simd/vector_loop.hpp"

#include "engines/simd/x86_code.hpp"

namespace lifescope {
namespace {

using Operation = VectorProgram::Operation;

/// Carries a program out an instruction at a time, on strips of words long enough to pay for looking at each.
class Interpreter {
public:
    explicit Interpreter(const VectorProgram& program) {
        // A value's slot is free again once it has been used for the last time.
        std::vector<int> usesLeft(program.instructions().size());
        for (const auto value : program.order())
            for (const auto input : program.instructions()[value].inputs) ++usesLeft[input];
        std::vector<int> slotOf(usesLeft.size(), -1);
        std::vector<int> free;
        const auto add = [&](VectorProgram::Value value) {
            const VectorProgram::Instruction& instruction = program.instructions()[value];
            if (free.empty()) free.push_back(slots_++);
            slotOf[value] = free.back();
            if (usesLeft[value] != 0) free.pop_back();
            Step step{instruction.operation, instruction.constant, instruction.address, slotOf[value]};
            for (std::size_t place = 0; place < instruction.inputs.size(); ++place) {
                const auto input = instruction.inputs[place];
                step.inputs.at(place) = slotOf[input];
                if (--usesLeft[input] == 0) free.push_back(slotOf[input]);
            }
            steps_.push_back(step);
        };
        for (const auto value : program.order()) {
            for (const auto input : program.instructions()[value].inputs)
                if (slotOf[input] < 0) add(input);
            add(value);
        }
    }

    void operator()(const std::uint64_t* const* from, std::uint64_t* const* to, Coordinate words,
                    Coordinate rows) const {
        thread_local std::vector<Strip> slots;
        if (std::ssize(slots) < slots_) slots.resize(slots_);
        Coordinate word = 0;
        for (; word + longest - shortest < words; word += longest)
            run<longest>(slots.data(), from, to, word, rows);
        for (; word < words; word += shortest) run<shortest>(slots.data(), from, to, word, rows);
    }

private:
    static constexpr int shortest = 8;
    static constexpr int longest = 16;
    using Strip = std::array<std::uint64_t, longest>;

    struct Step {
        Operation operation;
        int constant;
        VectorProgram::Address address;
        int result;
        std::array<int, 3> inputs{};
    };

    template <int Length>
    void run(Strip* slots, const std::uint64_t* const* from, std::uint64_t* const* to, Coordinate first,
             Coordinate rows) const {
        for (const Step& step : steps_) {
            std::uint64_t* __restrict result = slots[step.result].data();
            const std::uint64_t* a = slots[step.inputs[0]].data();
            const std::uint64_t* b = slots[step.inputs[1]].data();
            const auto each = [&](auto operation) {
                for (int word = 0; word < Length; ++word) result[word] = operation(a[word], b[word]);
            };
            const int constant = step.constant;
            const auto [row, offset] = step.address;
            if (step.operation == Operation::gate) {
                switch (constant) {
                    case gates::both: each(std::bit_and()); break;
                    case gates::either: each(std::bit_or()); break;
                    case gates::differ: each(std::bit_xor()); break;
                    case gates::secondOnly: each([](auto one, auto other) { return ~one & other; }); break;
                    default: each([](auto one, auto /*other*/) { return ~one; });
                }
            } else if (step.operation == Operation::load) {
                std::copy_n(from[row] + first + offset, Length, result);
            } else if (step.operation == Operation::store) {
                std::copy_n(a, Length, to[row] + first + offset);
            } else if (step.operation == Operation::shiftUp) {
                each([&](auto one, auto /*other*/) { return one << constant; });
            } else if (step.operation == Operation::shiftDown) {
                each([&](auto one, auto /*other*/) { return one >> constant; });
            } else if (constant == rows) {
                return;
            }
        }
    }

    std::vector<Step> steps_;
    int slots_ = 0;
};

}  // namespace

VectorLoop::VectorLoop(const VectorProgram& program) : rows_(program.rows()) {
    if (program.set().generatedWords() != 0)
        function_ = x86CodeFor(program);
    else
        function_ = Interpreter(program);
}

}  // namespace lifescope
