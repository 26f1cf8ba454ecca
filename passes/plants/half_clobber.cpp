#include "passes/half_writes.h"
#include "passes/operands.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace lanefuzz {

/// A constant written to the low half of a register is written to all of it, while the high half is
/// live.
bool clobberHalf(llvm::MachineFunction &function) {
  const llvm::TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  const llvm::TargetRegisterInfo &info = *function.getSubtarget().getRegisterInfo();
  constexpr unsigned valueOperand = 2;
  bool changed = false;
  for (llvm::MachineBasicBlock &block : function) {
    for (llvm::MachineInstr &move : llvm::make_early_inc_range(block)) {
      if (opcodeName(move) != "V_MOV_B16_t16_e64" || !move.getOperand(valueOperand).isImm() ||
          !move.getOperand(0).getReg().isPhysical() || !liveHalfSparedBy(move))
        continue;
      llvm::MCRegister half = move.getOperand(0).getReg();
      llvm::MCRegister whole = wholeRegisterOf(half, info);
      if (info.getSubRegIdxOffset(info.getSubRegIndex(whole, half)) != 0)
        continue;
      unsigned wideMove = 0;
      while (instructions.getName(wideMove) != "V_MOV_B32_e32")
        ++wideMove;
      llvm::BuildMI(block, move, move.getDebugLoc(), instructions.get(wideMove), whole)
          .add(move.getOperand(valueOperand));
      move.eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

} // namespace lanefuzz
