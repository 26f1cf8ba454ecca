#include "passes/half_writes.h"

#include "passes/operands.h"

namespace lanefuzz {
namespace {

const llvm::MachineRegisterInfo &registersOf(const llvm::MachineInstr &instruction) {
  return instruction.getMF()->getRegInfo();
}

std::optional<Half> otherHalf(const llvm::MachineOperand &written,
                              const llvm::MachineRegisterInfo &registers) {
  const llvm::TargetRegisterInfo &info = *registers.getTargetRegisterInfo();
  llvm::Register reg = written.getReg();
  if (reg.isVirtual()) {
    for (unsigned index = 1; index < info.getNumSubRegIndices(); ++index)
      if (info.getSubRegIdxSize(index) == 16 &&
          info.getSubRegIdxOffset(index) == (info.getSubRegIdxOffset(written.getSubReg()) ^ 16))
        return Half{reg, info.getSubRegIndexLaneMask(index)};
    return std::nullopt;
  }
  if (llvm::MCRegister whole = wholeRegisterOf(reg, info))
    for (llvm::MCPhysReg half : info.subregs(whole))
      if (half != reg)
        return Half{half, llvm::LaneBitmask::getAll()};
  return std::nullopt;
}

bool isLiveIn(const Half &half, const llvm::MachineBasicBlock &block) {
  const llvm::MachineRegisterInfo &registers = block.getParent()->getRegInfo();
  if (half.reg.isVirtual() || !registers.tracksLiveness())
    return false;
  const llvm::TargetRegisterInfo &info = *registers.getTargetRegisterInfo();
  return llvm::any_of(block.liveins(), [&](const llvm::MachineBasicBlock::RegisterMaskPair &in) {
    unsigned part = info.getSubRegIndex(in.PhysReg, half.reg);
    return in.PhysReg == half.reg.asMCReg() ||
           (part && (in.LaneMask & info.getSubRegIndexLaneMask(part)).any());
  });
}

bool holdsValueBefore(const Half &half, const llvm::MachineInstr &instruction) {
  const llvm::MachineInstr *writer = half.writerBefore(instruction);
  if (!writer)
    return isLiveIn(half, *instruction.getParent());
  auto spelledOut = [&](const llvm::MachineOperand &def) {
    return half.isNamedBy(def) && (!def.isImplicit() || writer->isCall());
  };
  return !writer->isImplicitDef() && !writer->isKill() &&
         llvm::any_of(writer->all_defs(), spelledOut);
}

} // namespace

llvm::MCRegister wholeRegisterOf(llvm::MCRegister half, const llvm::TargetRegisterInfo &info) {
  for (llvm::MCPhysReg whole : info.superregs(half))
    if (const llvm::TargetRegisterClass *known = info.getPhysRegBaseClass(whole);
        known && info.getRegSizeInBits(*known) == 32)
      return whole;
  return {};
}

bool Half::isNamedBy(const llvm::MachineOperand &operand) const {
  const llvm::MachineRegisterInfo &registers = registersOf(*operand.getParent());
  if (reg.isVirtual())
    return operand.getReg() == reg && (lanesOf(operand, registers) & lanes).any();
  return registers.getTargetRegisterInfo()->regsOverlap(operand.getReg(), reg);
}

const llvm::MachineInstr *Half::writerBefore(const llvm::MachineInstr &instruction) const {
  for (auto *earlier = instruction.getPrevNode(); earlier; earlier = earlier->getPrevNode())
    if (!earlier->isBundle() &&
        llvm::any_of(earlier->all_defs(), [&](auto &def) { return isNamedBy(def); }))
      return earlier;
  return nullptr;
}

std::optional<const llvm::MachineInstr *>
Half::readerAfter(const llvm::MachineInstr &instruction) const {
  for (auto *later = instruction.getNextNode(); later; later = later->getNextNode()) {
    if (later->isDebugInstr() || later->isBundle())
      continue;
    for (const llvm::MachineOperand &operand : later->all_uses())
      if (!operand.isUndef() && isNamedBy(operand))
        return later;
    for (const llvm::MachineOperand &operand : later->all_defs())
      if (isNamedBy(operand) || (operand.getReg() == reg && operand.isUndef()))
        return std::nullopt;
  }
  if (llvm::any_of(instruction.getParent()->successors(),
                   [&](const llvm::MachineBasicBlock *next) { return isLiveIn(*this, *next); }))
    return nullptr;
  return std::nullopt;
}

std::optional<Half> liveHalfSparedBy(const llvm::MachineInstr &instruction) {
  if (instruction.getNumOperands() == 0)
    return std::nullopt;
  const llvm::MachineOperand &result = instruction.getOperand(0);
  if (!result.isReg() || !result.isDef() || result.isUndef() ||
      (result.getReg().isVirtual() && !result.getSubReg()))
    return std::nullopt;
  const llvm::MachineRegisterInfo &registers = registersOf(instruction);
  if (widthOf(result, registers) != 16)
    return std::nullopt;
  std::optional<Half> half = otherHalf(result, registers);
  if (!half ||
      llvm::any_of(instruction.all_defs(), [&](auto &def) { return half->isNamedBy(def); }))
    return std::nullopt;
  return half->readerAfter(instruction) && holdsValueBefore(*half, instruction) ? half
                                                                                : std::nullopt;
}

} // namespace lanefuzz
