#include "passes/checkers/rule.h"
#include "passes/operands.h"

#include <llvm/CodeGen/MachineDominators.h>

namespace lanefuzz {
namespace {

/// On every path to a read of a virtual register, something must have written the lanes read.
///
/// Undefined values are legal where the program asks for them. Register allocation then drops the
/// instructions that said so, and leaves lanes that only some paths write. In a function that ever
/// held such a value, a path passes if it writes any part of the register.
class UndefinedReads : public Rule {
public:
  using Rule::Rule;

  bool begin() override {
    states.assign(registers.getNumVirtRegs(), {});
    exposed.clear();
    return !states.empty();
  }

  void visit(const llvm::MachineInstr &instruction) override {
    const llvm::MachineBasicBlock *block = instruction.getParent();
    undefinedOnPurpose |= instruction.isImplicitDef() ||
                          instruction.getOpcode() == llvm::TargetOpcode::G_IMPLICIT_DEF;
    for (const llvm::MachineOperand &operand : instruction.all_uses()) {
      if (!operand.getReg().isVirtual())
        continue;
      if (operand.isUndef()) {
        undefinedOnPurpose = true;
      } else if (instruction.isPHI()) {
        exposed.push_back({&operand, instruction.getOperand(operand.getOperandNo() + 1).getMBB()});
      } else if (const State &state = states[operand.getReg().virtRegIndex()];
                 !state.writtenOnEntry &&
                 (state.block != block || (lanes(operand) & ~state.written).any())) {
        exposed.push_back({&operand, nullptr, state.block == block ? state.written : Lanes()});
      }
    }
    for (const llvm::MachineOperand &operand : instruction.all_defs()) {
      if (!operand.getReg().isVirtual())
        continue;
      State &state = states[operand.getReg().virtRegIndex()];
      if (std::exchange(state.block, block) != block)
        state.written = {};
      state.written |= lanesWritten(operand);
      state.writtenOnEntry |= block->isEntryBlock() && state.written.all();
    }
  }

  void end() override {
    if (exposed.empty())
      return;
    // Most reads follow a write that dominates them, which spares a search through the blocks.
    llvm::MachineDominatorTree dominators(const_cast<llvm::MachineFunction &>(function));
    for (const Read &read : exposed)
      if (const char *problem = isDominated(read, dominators) ? nullptr : problemWith(read))
        report(*read.operand->getParent(), problem);
  }

private:
  using Lanes = llvm::LaneBitmask;

  /// What the last block that wrote a register has written of it so far.
  struct State {
    const llvm::MachineBasicBlock *block = nullptr;
    Lanes written;
    bool writtenOnEntry = false;
  };

  /// A read that its own block does not answer in full.
  struct Read {
    const llvm::MachineOperand *operand;
    /// For a PHI: the block at whose end it reads.
    const llvm::MachineBasicBlock *incoming;
    Lanes writtenInBlock;
  };

  Lanes lanes(const llvm::MachineOperand &operand) const {
    return registers.getRegClassOrNull(operand.getReg()) ? lanesOf(operand, registers)
                                                         : Lanes::getAll();
  }

  Lanes lanesWritten(const llvm::MachineOperand &operand) const {
    const llvm::MachineInstr &instruction = *operand.getParent();
    if (!instruction.isRegSequence())
      return operand.getSubReg() ? lanes(operand) : Lanes::getAll();
    Lanes written;
    for (unsigned index = 2; index < instruction.getNumExplicitOperands(); index += 2)
      written |= registers.getTargetRegisterInfo()->getSubRegIndexLaneMask(
          instruction.getOperand(index).getImm());
    return written;
  }

  bool isDominated(const Read &read, const llvm::MachineDominatorTree &dominators) const {
    const State &last = states[read.operand->getReg().virtRegIndex()];
    if (!last.block || (last.written & lanes(*read.operand)).none())
      return false;
    return read.incoming
               ? dominators.dominates(last.block, read.incoming)
               : dominators.properlyDominates(last.block, read.operand->getParent()->getParent());
  }

  const char *problemWith(const Read &read) {
    llvm::Register reg = read.operand->getReg();
    if (registers.def_empty(reg))
      return "a register is never written";
    Lanes wanted = lanes(*read.operand);
    if ((registers.isSSA() || !undefinedOnPurpose) &&
        llvm::none_of(registers.def_operands(reg),
                      [&](auto &def) { return (lanesWritten(def) & wanted).any(); }))
      return "a subregister is never written";
    if (read.writtenInBlock.none() && reachesEntry(read, Lanes::getAll()))
      return "a register is not written on every path";
    // Reading a register of which only a part matters is common, so one written lane is enough.
    if (!undefinedOnPurpose && (read.writtenInBlock & wanted).none() && reachesEntry(read, wanted))
      return "a subregister is not written on every path";
    return nullptr;
  }

  /// Whether some path from the function's entry to the read writes none of `wanted`.
  bool reachesEntry(const Read &read, Lanes wanted) {
    stops.assign(function.getNumBlockIDs(), false);
    for (const llvm::MachineOperand &def : registers.def_operands(read.operand->getReg()))
      if ((lanesWritten(def) & wanted).any())
        stops[def.getParent()->getParent()->getNumber()] = true;
    llvm::SmallVector<const llvm::MachineBasicBlock *> pending;
    auto enter = [&](const llvm::MachineBasicBlock *block) {
      if (!std::exchange(stops[block->getNumber()], true))
        pending.push_back(block);
    };
    if (read.incoming)
      enter(read.incoming);
    else
      pending.push_back(read.operand->getParent()->getParent());
    while (!pending.empty()) {
      const llvm::MachineBasicBlock *block = pending.pop_back_val();
      if (block->isEntryBlock())
        return true;
      llvm::for_each(block->predecessors(), enter);
    }
    return false;
  }

  std::vector<State> states;
  std::vector<Read> exposed;
  llvm::SmallVector<bool> stops;
  bool undefinedOnPurpose = false;
};

} // namespace

std::unique_ptr<Rule> checkUndefinedReads(const llvm::MachineFunction &function) {
  return std::make_unique<UndefinedReads>(function);
}

} // namespace lanefuzz
