#pragma once

#include "emulators/lanes.h"
#include "emulators/ptx/data.h"

#include <llvm/ADT/SmallVector.h>

namespace lanefuzz::ptx {

constexpr unsigned warpSize = 32;

/// A call in progress. Its parameters, results and local variables are on the lane's stack.
struct Frame {
  const Function *function = nullptr;
  uint32_t firstRegister = 0;
  uint32_t stackOffset = 0;
  /// The caller's, to go back to.
  uint32_t stackSize = 0;
  uint32_t next = 0;
};

struct Lane {
  /// The index of the instruction to run next.
  uint32_t next = 0;
  uint64_t steps = 0;
  Value carry;
  /// The innermost call, and those that it will return to.
  Frame frame;
  std::vector<Frame> callers;
  std::vector<Value> registers;
  Data stack;
};

/// The state of one run. Lanes at the same instruction run it together; after a divergent branch,
/// those furthest behind go first, so lanes meet again where their paths do.
class Warp {
public:
  /// Where stacks start in the Local and Param state spaces.
  static constexpr uint64_t stackBase = 0x4000'0000;

  explicit Warp(const Module &module) : module(module) {}

  /// Lays out the module's variables in `memory` and puts each lane at the start of `function`.
  void start(const Function &function, unsigned laneCount, Memory &memory, Noise noise);
  /// Until every lane has ended, with its first frame still on its stack. Throws Stop.
  void run(uint64_t stepLimit);

  Lane &lane(unsigned index) { return lanes[index]; }
  /// Lanes that have not ended.
  LaneMask alive() const { return living; }
  const Instruction &instructionBefore(uint32_t next) const {
    return module.instructions[next - 1];
  }
  /// The instruction that a lane has just come to.
  const Instruction &current(unsigned lane) const { return instructionBefore(lanes[lane].next); }
  /// Empty for an external variable.
  std::optional<Address> addressOf(size_t variable) const { return variables[variable]; }

  Value read(unsigned lane, const Operand &operand) const {
    const Lane &state = lanes[lane];
    if (operand.kind == Operand::Kind::Constant)
      return {operand.constant};
    if (operand.kind != Operand::Kind::Register)
      return {valueOf(lane, operand) + operand.constant};
    Value value = state.registers[state.frame.firstRegister + operand.index];
    return {(value.bits ^ operand.negated) + operand.constant, value.undefined};
  }
  void write(unsigned lane, const Operand &operand, Value value) {
    Lane &state = lanes[lane];
    if (operand.kind == Operand::Kind::Register)
      state.registers[state.frame.firstRegister + operand.index] =
          value.extended(operand.size, false);
    else if (operand.kind != Operand::Kind::Sink)
      unmodelled("a result that is not a register");
  }
  /// The low `bits` bits of an operand that steers what `use` names, defined or not.
  uint64_t readSteering(unsigned lane, const Operand &operand, unsigned bits, llvm::StringRef use);
  /// The first use that an undefined value steered, or empty.
  llvm::StringRef undefinedUse() const { return steered; }
  /// Whether an undefined bit was stored anywhere but on a stack.
  bool storedUndefined() const { return leaked; }
  Noise noise() const { return filler; }
  /// Both give each operand an equal share of the data.
  void gather(unsigned lane, llvm::ArrayRef<Operand> operands, Data &data) const;
  void scatter(unsigned lane, llvm::ArrayRef<Operand> operands, const Data &data, bool isSigned);

  /// Both return false unless the whole range is mapped.
  bool load(unsigned lane, Address address, Data &data) const;
  bool store(unsigned lane, Address address, const Data &data);
  /// Moves the top of a lane's stack.
  void resizeStack(unsigned lane, uint64_t size);

  void jump(unsigned lane, const Operand &label);
  /// The function that a pointer points to, or null.
  const Function *functionAt(uint64_t address) const;
  void enter(unsigned lane, const Function &function);
  /// Returns to the caller, or ends the lane if there is none.
  void leave(unsigned lane);
  void end(unsigned lane);

private:
  uint64_t valueOf(unsigned lane, const Operand &symbol) const;
  void mapVariables();
  void initialize(const Variable &variable, Address address);
  /// The runnable lanes that are furthest behind.
  LaneMask pickLanes() const;
  void runTogether(LaneMask group, uint64_t stepLimit);
  LaneMask passingGuard(const Instruction &instruction, LaneMask group);
  void releaseWaitingLanes();

  const Module &module;
  Memory *memory = nullptr;
  std::vector<std::optional<Address>> variables;
  std::array<Lane, warpSize> lanes;
  unsigned laneCount = 0;
  LaneMask living = 0;
  LaneMask waiting = 0;
  Noise filler;
  bool leaked = false;
  llvm::StringRef steered;
  /// Set when a lane goes anywhere but to the next instruction.
  bool redirected = false;
};

/// The memory behind a state space other than Generic.
Space spaceOf(StateSpace space);

} // namespace lanefuzz::ptx
