#include "passes/operands.h"

#include <llvm/CodeGen/TargetInstrInfo.h>

namespace lanefuzz {
namespace {

const llvm::TargetInstrInfo &instructionInfo(const llvm::MachineInstr &instruction) {
  return *instruction.getMF()->getSubtarget().getInstrInfo();
}

/// Bits `offset` to `offset + width` of what the operand reads, in the low bits of the result.
std::optional<uint64_t> constantBits(const llvm::MachineOperand &operand, unsigned offset,
                                     unsigned width, const llvm::MachineRegisterInfo &registers,
                                     unsigned depthLeft) {
  if (!operand.isReg() || !operand.getReg().isVirtual() || operand.isUndef() || depthLeft == 0)
    return std::nullopt;
  const llvm::MachineOperand *written = registers.getOneDef(operand.getReg());
  if (!written || written->getSubReg() || offset + width > widthOf(operand, registers))
    return std::nullopt;
  const llvm::TargetRegisterInfo &info = *registers.getTargetRegisterInfo();
  if (operand.getSubReg())
    offset += info.getSubRegIdxOffset(operand.getSubReg());

  const llvm::MachineInstr &definition = *written->getParent();
  if (definition.isCopy())
    return constantBits(definition.getOperand(1), offset, width, registers, depthLeft - 1);
  if (definition.isRegSequence()) {
    uint64_t value = 0;
    unsigned found = 0;
    for (unsigned index = 1; index + 1 < definition.getNumExplicitOperands(); index += 2) {
      unsigned part = definition.getOperand(index + 1).getImm();
      unsigned start = info.getSubRegIdxOffset(part);
      unsigned from = std::max(start, offset);
      unsigned to = std::min(start + info.getSubRegIdxSize(part), offset + width);
      if (from >= to)
        continue;
      std::optional<uint64_t> bits = constantBits(definition.getOperand(index), from - start,
                                                  to - from, registers, depthLeft - 1);
      if (!bits)
        return std::nullopt;
      value |= *bits << (from - offset);
      found += to - from;
    }
    return found == width ? std::optional(value) : std::nullopt;
  }
  int64_t value = 0;
  if (offset + width > 64 ||
      !instructionInfo(definition).getConstValDefinedInReg(definition, operand.getReg(), value))
    return std::nullopt;
  return uint64_t(value) >> offset & llvm::maskTrailingOnes<uint64_t>(width);
}

} // namespace

unsigned widthOf(const llvm::MachineOperand &operand, const llvm::MachineRegisterInfo &registers) {
  const llvm::TargetRegisterInfo &info = *registers.getTargetRegisterInfo();
  if (operand.getSubReg())
    return info.getSubRegIdxSize(operand.getSubReg());
  llvm::Register reg = operand.getReg();
  const llvm::TargetRegisterClass *known =
      reg.isVirtual() ? registers.getRegClassOrNull(reg) : info.getPhysRegBaseClass(reg.asMCReg());
  return known ? info.getRegSizeInBits(*known).getFixedValue() : 0;
}

llvm::LaneBitmask lanesOf(const llvm::MachineOperand &operand,
                          const llvm::MachineRegisterInfo &registers) {
  return operand.getSubReg()
             ? registers.getTargetRegisterInfo()->getSubRegIndexLaneMask(operand.getSubReg())
             : registers.getRegClass(operand.getReg())->getLaneMask();
}

unsigned slotWidth(const llvm::MachineInstr &instruction, unsigned index) {
  const llvm::MCInstrDesc &description = instruction.getDesc();
  if (index >= description.getNumOperands() || description.operands()[index].RegClass < 0)
    return 0;
  const llvm::TargetSubtargetInfo &subtarget = instruction.getMF()->getSubtarget();
  const llvm::TargetRegisterClass *slot = subtarget.getInstrInfo()->getRegClass(description, index);
  return slot ? subtarget.getRegisterInfo()->getRegSizeInBits(*slot).getFixedValue() : 0;
}

std::optional<int64_t> constantIn(const llvm::MachineOperand &operand,
                                  const llvm::MachineRegisterInfo &registers) {
  constexpr unsigned longestChain = 8;
  unsigned width = widthOf(operand, registers);
  if (width == 0 || width > 64)
    return std::nullopt;
  std::optional<uint64_t> bits = constantBits(operand, 0, width, registers, longestChain);
  return bits ? std::optional(llvm::SignExtend64(*bits, width)) : std::nullopt;
}

llvm::StringRef opcodeName(const llvm::MachineInstr &instruction) {
  return instructionInfo(instruction).getName(instruction.getOpcode());
}

} // namespace lanefuzz
