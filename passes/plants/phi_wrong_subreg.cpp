#include "passes/operands.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace lanefuzz {
namespace {

/// Follows copies back to a read of part of an MFMA's result; null if they lead elsewhere.
const llvm::MachineOperand *mfmaPartBehind(const llvm::MachineOperand &input,
                                           const llvm::MachineRegisterInfo &registers) {
  const llvm::MachineOperand *written =
      input.getReg().isVirtual() ? registers.getOneDef(input.getReg()) : nullptr;
  if (!written)
    return nullptr;
  const llvm::MachineInstr &definition = *written->getParent();
  if (input.getSubReg())
    return opcodeName(definition).starts_with("V_MFMA_") ? &input : nullptr;
  return definition.isCopy() ? mfmaPartBehind(definition.getOperand(1), registers) : nullptr;
}

/// The subregister of the same size beside the one that is read, or 0.
unsigned neighbourOf(const llvm::MachineOperand &part, const llvm::MachineRegisterInfo &registers) {
  const llvm::TargetRegisterInfo &info = *registers.getTargetRegisterInfo();
  const llvm::TargetRegisterClass *whole = registers.getRegClass(part.getReg());
  unsigned size = info.getSubRegIdxSize(part.getSubReg());
  unsigned offset = info.getSubRegIdxOffset(part.getSubReg()) ^ size;
  for (unsigned index = 1; index < info.getNumSubRegIndices(); ++index)
    if (info.getSubRegIdxSize(index) == size && info.getSubRegIdxOffset(index) == offset &&
        info.getSubClassWithSubReg(whole, index) == whole)
      return index;
  return 0;
}

} // namespace

/// A phi that may live in AGPRs, and is fed by a subregister of an MFMA, takes the wrong one.
bool swapPhiSubregister(llvm::MachineFunction &function) {
  llvm::MachineRegisterInfo &registers = function.getRegInfo();
  const llvm::TargetSubtargetInfo &subtarget = function.getSubtarget();
  bool changed = false;
  for (llvm::MachineBasicBlock &block : function) {
    for (llvm::MachineInstr &phi : block.phis()) {
      llvm::Register result = phi.getOperand(0).getReg();
      // The classes that hold AGPRs are AGPR_32, AReg_64 and up, and AV_32 and up.
      if (*subtarget.getRegisterInfo()->getRegClassName(registers.getRegClass(result)) != 'A')
        continue;
      for (unsigned index = 1; index < phi.getNumOperands(); index += 2) {
        llvm::MachineOperand &input = phi.getOperand(index);
        const llvm::MachineOperand *part = mfmaPartBehind(input, registers);
        unsigned wrong = part ? neighbourOf(*part, registers) : 0;
        if (!wrong)
          continue;
        llvm::MachineBasicBlock &from = *phi.getOperand(index + 1).getMBB();
        llvm::Register copy = registers.cloneVirtualRegister(result);
        llvm::BuildMI(from, from.getFirstTerminator(), phi.getDebugLoc(),
                      subtarget.getInstrInfo()->get(llvm::TargetOpcode::COPY), copy)
            .addReg(part->getReg(), {}, wrong);
        registers.clearKillFlags(part->getReg());
        input.setReg(copy);
        input.setSubReg(0);
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace lanefuzz
