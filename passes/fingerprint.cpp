#include "passes/fingerprint.h"

#include "passes/hash.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace lanefuzz {

uint64_t fingerprint(const llvm::MachineFunction &function) {
  const llvm::MachineRegisterInfo &registers = function.getRegInfo();
  uint64_t hash = 0;
  for (const llvm::MachineBasicBlock &block : function) {
    hash = mix(hash, block.succ_size());
    for (const llvm::MachineInstr &instruction : block.instrs()) {
      uint64_t sum = instruction.getOpcode();
      for (const llvm::MachineOperand &operand : instruction.operands()) {
        sum = std::rotl(sum, 19);
        if (operand.isImm()) {
          sum -= operand.getImm() + uint64_t{1};
        } else if (operand.isReg()) {
          llvm::Register reg = operand.getReg();
          sum += reg.id() + (uint64_t{operand.getSubReg() * 2 + operand.isUndef()} << 32);
          if (operand.isDef() && reg.isVirtual())
            sum +=
                reinterpret_cast<uintptr_t>(registers.getRegClassOrRegBank(reg).getOpaqueValue());
        }
      }
      hash = mix(hash, sum);
    }
  }
  return hash;
}

uint64_t annotationFingerprint(const llvm::MachineFunction &function) {
  using Property = llvm::MachineFunctionProperties::Property;
  auto address = [](const void *pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  const llvm::MachineRegisterInfo &registers = function.getRegInfo();
  uint64_t hash = mix(registers.reservedRegsFrozen(), function.getFrameInfo().getNumObjects());
  for (unsigned index = 0; index <= unsigned(Property::LastProperty); ++index)
    if (Property(index) != Property::FailsVerification)
      hash = mix(hash, function.getProperties().hasProperty(Property(index)));
  for (const llvm::MachineBasicBlock &block : function) {
    for (const llvm::MachineBasicBlock *successor : block.successors())
      hash = mix(hash, address(successor));
    for (const auto &liveIn : block.liveins_dbg())
      hash = mix(hash, liveIn.PhysReg.id() + std::rotl(liveIn.LaneMask.getAsInteger(), 16));
    for (const llvm::MachineInstr &instruction : block.instrs()) {
      uint64_t sum = address(&instruction) + instruction.getFlags();
      for (const llvm::MachineMemOperand *access : instruction.memoperands())
        sum += address(access);
      for (const llvm::MachineOperand &operand : instruction.operands()) {
        sum = std::rotl(sum, 11) + operand.getType();
        if (operand.isMBB())
          sum += address(operand.getMBB());
        if (!operand.isReg())
          continue;
        for (bool flag : {operand.isKill(), operand.isDead(), operand.isTied(),
                          operand.isEarlyClobber(), operand.isInternalRead()})
          sum = std::rotl(sum, 1) + flag;
        sum += registers.getType(operand.getReg()).getUniqueRAWLLTData();
      }
      hash = mix(hash, sum);
    }
  }
  return hash;
}

} // namespace lanefuzz
