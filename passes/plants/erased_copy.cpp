#include "passes/operands.h"

namespace lanefuzz {
namespace {

/// NVPTX names these I32toV2I16, I64toI32H_Sink and so on.
bool unpacks(const llvm::MachineInstr &instruction) {
  llvm::StringRef name = opcodeName(instruction);
  return name.starts_with("I32to") || name.starts_with("I64to");
}

/// Whether the packed value comes from a load and its parts are taken out in the same block.
bool isLoadedAndTakenApart(const llvm::MachineInstr &definition, llvm::Register packed,
                           const llvm::MachineRegisterInfo &registers) {
  if (definition.mayLoad() && !definition.mayStore())
    return llvm::any_of(registers.use_instructions(packed), [&](const llvm::MachineInstr &user) {
      return user.getParent() == definition.getParent() && unpacks(user);
    });
  // Selection may have split the load already, and packed its parts again for the other blocks.
  if (!opcodeName(definition).starts_with("V2I"))
    return false;
  const llvm::MachineInstr *load = registers.getVRegDef(definition.getOperand(1).getReg());
  return load && load->mayLoad() && load->getParent() == definition.getParent() &&
         load == registers.getVRegDef(definition.getOperand(2).getReg());
}

} // namespace

/// A packed vector that is loaded and taken apart loses the copy that other blocks read it from.
bool eraseCopy(llvm::MachineFunction &function) {
  llvm::MachineRegisterInfo &registers = function.getRegInfo();
  bool changed = false;
  for (unsigned index = 0, count = registers.getNumVirtRegs(); index < count; ++index) {
    llvm::Register packed = llvm::Register::index2VirtReg(index);
    const llvm::MachineInstr *definition = registers.getUniqueVRegDef(packed);
    if (!definition || !isLoadedAndTakenApart(*definition, packed, registers))
      continue;
    for (llvm::MachineOperand &use : llvm::make_early_inc_range(registers.use_operands(packed))) {
      if (use.getParent()->getParent() != definition->getParent()) {
        use.setReg(registers.cloneVirtualRegister(packed));
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace lanefuzz
