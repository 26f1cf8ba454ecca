#include "passes/operands.h"

namespace lanefuzz {

/// A negative 32-bit constant folded into a 64-bit move is zero-extended. Inline constants, from
/// -16 up, have an encoding of their own and are spared.
bool zeroExtendImmediate(llvm::MachineFunction &function) {
  bool changed = false;
  for (llvm::MachineBasicBlock &block : function) {
    for (llvm::MachineInstr &move : block) {
      if (opcodeName(move) != "V_MOV_B64_PSEUDO" && opcodeName(move) != "S_MOV_B64_IMM_PSEUDO")
        continue;
      llvm::MachineOperand &value = move.getOperand(1);
      if (value.isImm() && value.getImm() < -16 && llvm::isInt<32>(value.getImm())) {
        value.setImm(llvm::Lo_32(value.getImm()));
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace lanefuzz
