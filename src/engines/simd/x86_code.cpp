#include "engines/simd/x86_code.hpp"

#include <asmjit/x86.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>

#include "core/refusal.hpp"

namespace lifescope {
namespace {

namespace x86 = asmjit::x86;
using Value = VectorProgram::Value;
using Instruction = VectorProgram::Instruction;
using Operation = VectorProgram::Operation;
namespace opcodes = x86::Inst;

/// Writes a program's body in one pass, handing out registers as it goes. The body has no branches, so what
/// each value is next wanted for is known, and the one to lose its register is the one that is wanted last.
///
/// The arguments stay where System V puts them. rax is the loop's place in the rows, in bytes; r8 to r10
/// point there in the three rows being read, and r11 in the one being written.
class Writer {
public:
    Writer(const VectorProgram& program, asmjit::CodeHolder& code)
        : program_(program),
          out_(&code),
          wide_(program.set().isAvx512()),
          holders_(wide_ ? 32 : 16),
          values_(program.instructions().size()) {
        for (auto step = std::ssize(program.order()) - 1; step >= 0; --step)
            for (const Value input : instructionOf(program.order()[step]).inputs)
                values_[input].uses.push_back(step);
    }

    void write() {
        const asmjit::Label setUp = out_.newLabel();
        const asmjit::Label top = out_.newLabel();
        out_.jmp(setUp);
        out_.align(asmjit::AlignMode::kCode, 64);
        out_.bind(top);
        for (const Value value : program_.order()) write(value);
        out_.bind(endOfBody_);
        out_.add(x86::rax, program_.vectorsPerTurn() * vectorBytes());
        out_.cmp(x86::rax, x86::rdx);
        out_.jl(top);
        out_.vzeroupper();
        out_.leave();
        out_.ret();

        // Last, since only now is it known how much stack the body needs.
        out_.bind(setUp);
        out_.push(x86::rbp);
        out_.mov(x86::rbp, x86::rsp);
        out_.sub(x86::rsp, slots_ * vectorBytes());
        out_.and_(x86::rsp, -vectorBytes());
        out_.shl(x86::rdx, 3);
        out_.xor_(x86::eax, x86::eax);
        out_.jmp(top);
    }

private:
    struct Whereabouts {
        /// The steps that have yet to read it, the next last.
        std::vector<std::ptrdiff_t> uses;
        std::optional<int> inRegister;
        std::optional<int> onStack;
    };

    [[nodiscard]] const Instruction& instructionOf(Value value) const {
        return program_.instructions()[value];
    }
    [[nodiscard]] int vectorBytes() const { return 8 * program_.set().generatedWords(); }
    [[nodiscard]] x86::Vec vector(int number) const {
        return wide_ ? x86::Vec(x86::zmm(number)) : x86::ymm(number);
    }
    [[nodiscard]] x86::Mem slot(int number) const { return x86::ptr(x86::rsp, number * vectorBytes()); }
    void move(const asmjit::Operand& to, const asmjit::Operand& from) {
        out_.emit(opcodes::kIdVmovups, to, from);
    }

    x86::Mem memoryAt(VectorProgram::Address address, Operation operation) {
        const int pointer = operation == Operation::load ? address.row % 3 : 3;
        const x86::Gp base = x86::gpq(x86::r8.id() + pointer);
        if (std::exchange(pointedRows_.at(pointer), address.row) != address.row) {
            out_.mov(base, x86::ptr(operation == Operation::load ? x86::rdi : x86::rsi, 8 * address.row));
        }
        return x86::ptr(base, x86::rax, 0, static_cast<std::int32_t>(8 * address.word));
    }

    /// Wherever it is now.
    asmjit::Operand operandOf(Value value) {
        const Whereabouts& where = values_[value];
        if (where.inRegister) return vector(*where.inRegister);
        return where.onStack ? slot(*where.onStack) : memoryAt(instructionOf(value).address, Operation::load);
    }

    /// The inputs of the step in hand are wanted soonest, and so keep theirs.
    int takeRegister(Value value) {
        const auto nextUse = [&](const std::optional<Value>& holder) {
            return holder ? values_[*holder].uses.back() : PTRDIFF_MAX;
        };
        const auto taken = std::ranges::max_element(holders_, {}, nextUse);
        const auto number = static_cast<int>(taken - holders_.begin());
        if (const auto loser = std::exchange(*taken, value)) {
            Whereabouts& where = values_[*loser];
            where.inRegister.reset();
            if (!where.onStack && instructionOf(*loser).operation != Operation::load) {
                // The one freed last may have yet to be read by the step in hand.
                if (freeSlots_.size() < 2) freeSlots_.push_front(slots_++);
                where.onStack = freeSlots_.front();
                freeSlots_.pop_front();
                move(slot(*where.onStack), vector(number));
            }
        }
        return number;
    }

    x86::Vec inRegister(Value value) {
        if (!values_[value].inRegister) {
            const int number = takeRegister(value);
            move(vector(number), operandOf(value));
            values_[value].inRegister = number;
        }
        return vector(*values_[value].inRegister);
    }

    /// For an input that may be in memory. It is fetched if it will be wanted again, and a register is idle.
    asmjit::Operand lastOperand(Value value) {
        const auto idle = std::ranges::count_if(holders_, std::logical_not());
        if (values_[value].uses.size() > 1 && idle > 2) return inRegister(value);
        return operandOf(value);
    }

    void useUp(const Instruction& instruction) {
        for (const Value input : instruction.inputs) {
            Whereabouts& where = values_[input];
            where.uses.pop_back();
            if (!where.uses.empty()) continue;
            if (where.inRegister) holders_[*where.inRegister].reset();
            if (where.onStack) freeSlots_.push_back(*where.onStack);
        }
    }

    /// An instruction that may write to any register, those of its inputs too.
    void writePlain(Value value, asmjit::InstId opcode, const auto&... operands) {
        useUp(instructionOf(value));
        values_[value].inRegister = takeRegister(value);
        out_.emit(opcode, vector(*values_[value].inRegister), operands...);
    }

    /// It writes over its first input, and only its last may be in memory. So the inputs are put in the order
    /// that needs least copying, and the table with them.
    void writeAnyGate(Value value) {
        const Instruction& gate = instructionOf(value);
        const auto input = [&](int place) -> const Whereabouts& { return values_[gate.inputs[place]]; };
        const auto dies = [&](int place) {
            return std::ssize(input(place).uses) == std::ranges::count(gate.inputs, gate.inputs[place]);
        };
        // A load that straddles two cache lines costs double, so it is not done again.
        for (int place = 0; place < 3; ++place)
            if (!dies(place) && instructionOf(gate.inputs[place]).address.word % 8 != 0)
                inRegister(gate.inputs[place]);
        std::array order{0, 1, 2};
        std::ranges::stable_sort(order, {}, [&](int place) {
            return !input(place).inRegister ? 1 : dies(place) ? 0 : 2;
        });
        if (!input(order[1]).inRegister) std::swap(order[1], order[2]);
        std::array<GateTable, 3> tables{};
        for (int place = 0; place < 3; ++place) tables.at(order.at(place)) = inputTables.at(place);

        const x86::Vec second = inRegister(gate.inputs[order[1]]);
        std::optional<int> number = input(order[0]).inRegister;
        if (!number || !dies(order[0])) {
            number = takeRegister(value);
            move(vector(*number), operandOf(gate.inputs[order[0]]));
        }
        out_.emit(opcodes::kIdVpternlogq, vector(*number), second, lastOperand(gate.inputs[order[2]]),
                  gateOn<GateTable>(gate.constant, tables));
        useUp(gate);
        values_[value].inRegister = number;
        holders_[*number] = value;
    }

    void writeGate(Value value) {
        const Instruction& gate = instructionOf(value);
        if (gate.inputs.size() == 3 && wide_) return writeAnyGate(value);
        if (gate.constant == gates::notFirst) {
            const int number = takeRegister(value);
            const x86::Vec result = vector(number);
            out_.emit(opcodes::kIdVpcmpeqd, result, result, result);
            out_.emit(opcodes::kIdVxorps, result, result, operandOf(gate.inputs[0]));
            values_[value].inRegister = number;
            return useUp(gate);
        }
        const bool swaps = gate.constant != gates::secondOnly && !values_[gate.inputs[0]].inRegister;
        const x86::Vec first = inRegister(gate.inputs[swaps ? 1 : 0]);
        writePlain(value,
                   gate.constant == gates::both     ? opcodes::kIdVandps
                   : gate.constant == gates::either ? opcodes::kIdVorps
                   : gate.constant == gates::differ ? opcodes::kIdVxorps
                                                    : opcodes::kIdVandnps,
                   first, lastOperand(gate.inputs[swaps ? 0 : 1]));
    }

    void write(Value value) {
        const Instruction& instruction = instructionOf(value);
        const auto& [operation, constant, inputs, address] = instruction;
        if (operation == Operation::gate) return writeGate(value);
        if (operation == Operation::endOfRow) {
            if (constant == program_.rows()) return;
            out_.cmp(x86::rcx, constant);
            out_.je(endOfBody_);
            return;
        }
        const x86::Vec first = inRegister(inputs[0]);
        switch (operation) {
            case Operation::shiftUp:
                // More of a processor's units can add than can shift.
                if (constant == 1) return writePlain(value, opcodes::kIdVpaddq, first, first);
                return writePlain(value, opcodes::kIdVpsllq, first, constant);
            case Operation::shiftDown: return writePlain(value, opcodes::kIdVpsrlq, first, constant);
            case Operation::funnelUp:
                return writePlain(value, opcodes::kIdVpshldq, first, lastOperand(inputs[1]), constant);
            case Operation::funnelDown:
                return writePlain(value, opcodes::kIdVpshrdq, first, lastOperand(inputs[1]), constant);
            default: move(memoryAt(address, operation), first); useUp(instruction);
        }
    }

    const VectorProgram& program_;
    x86::Assembler out_;
    bool wide_;
    asmjit::Label endOfBody_ = out_.newLabel();
    std::vector<std::optional<Value>> holders_;
    std::vector<Whereabouts> values_;
    std::deque<int> freeSlots_;
    int slots_ = 0;
    std::array<int, 4> pointedRows_{-1, -1, -1, -1};
};

struct Refuser : asmjit::ErrorHandler {
    void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
        throw Refusal("cannot assemble the rule's kernel: {}", message);
    }
};

}  // namespace

std::function<VectorLoop::Function> x86CodeFor(const VectorProgram& program) {
    const auto runtime = std::make_shared<asmjit::JitRuntime>();
    Refuser refuser;
    asmjit::CodeHolder code;
    code.init(runtime->environment());
    code.setErrorHandler(&refuser);
    Writer(program, code).write();
    VectorLoop::Function* function = nullptr;
    if (const asmjit::Error error = runtime->add(&function, &code))
        throw Refusal("cannot load the rule's kernel: {}", asmjit::DebugUtils::errorAsString(error));
    return [runtime, function](auto... arguments) { function(arguments...); };
}

}  // namespace lifescope
