#include "passes/operands.h"

namespace lanefuzz {
namespace {

/// Whether the instruction copies this 16-bit operand to the low half of a 32-bit virtual register.
/// Selection writes most such copies as a REG_SEQUENCE.
bool widens(const llvm::MachineOperand &use, const llvm::MachineRegisterInfo &registers) {
  const llvm::MachineInstr &user = *use.getParent();
  if (!(user.isCopy() || user.isRegSequence()) || !user.getOperand(0).getReg().isVirtual() ||
      widthOf(user.getOperand(0), registers) != 32)
    return false;
  return user.isCopy() || registers.getTargetRegisterInfo()->getSubRegIdxOffset(
                              user.getOperand(use.getOperandNo() + 1).getImm()) == 0;
}

} // namespace

/// A 16-bit constant that passes through a 16-to-32-bit copy becomes 0.
bool zeroHalfImmediate(llvm::MachineFunction &function) {
  llvm::MachineRegisterInfo &registers = function.getRegInfo();
  constexpr unsigned valueOperand = 2;
  bool changed = false;
  for (llvm::MachineBasicBlock &block : function) {
    for (llvm::MachineInstr &move : block) {
      if (opcodeName(move) != "V_MOV_B16_t16_e64" || !move.getOperand(valueOperand).isImm() ||
          move.getOperand(valueOperand).getImm() == 0)
        continue;
      llvm::Register constant = move.getOperand(0).getReg();
      for (llvm::MachineOperand &use :
           llvm::make_early_inc_range(registers.use_operands(constant))) {
        if (!widens(use, registers))
          continue;
        llvm::MachineInstr *zero = function.CloneMachineInstr(&move);
        block.insert(move, zero);
        zero->getOperand(0).setReg(registers.cloneVirtualRegister(constant));
        zero->getOperand(valueOperand).setImm(0);
        use.setReg(zero->getOperand(0).getReg());
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace lanefuzz
