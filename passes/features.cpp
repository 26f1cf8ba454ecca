#include "passes/features.h"

#include "passes/hash.h"

#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Target/TargetMachine.h>

namespace lanefuzz {
namespace {

/// The ranges are those in which encodings differ: inline constants, then 16, 32 and 64 bits.
unsigned rangeOf(int64_t value) {
  constexpr int64_t starts[] = {INT32_MIN, INT16_MIN, -16, 0, 1, 65, 0x10000, 1LL << 31, 1LL << 32};
  return llvm::count_if(starts, [&](int64_t start) { return value >= start; });
}

/// The top bit stays clear, as DenseSet keeps the highest values for itself.
uint32_t narrow(uint64_t hash) { return hash >> 33; }

} // namespace

void FeatureCollector::begin(const llvm::MachineFunction &function, llvm::StringRef pass) {
  registers = &function.getRegInfo();
  backendHash = mix(1, function.getTarget().getTargetTriple().getArch());
  passHash = llvm::xxh3_64bits(pass);
}

uint64_t FeatureCollector::kindOf(const llvm::MachineOperand &operand) const {
  uint64_t detail = 0;
  if (operand.isImm()) {
    detail = rangeOf(operand.getImm());
  } else if (operand.isReg() && operand.getReg().isVirtual()) {
    if (const llvm::TargetRegisterClass *known = registers->getRegClassOrNull(operand.getReg()))
      detail = (known->getID() + 1) << 2 | std::min(operand.getSubReg(), 3U);
    else if (llvm::LLT type = registers->getType(operand.getReg()); type.isValid())
      detail = (llvm::Log2_32_Ceil(type.getScalarSizeInBits()) * 2 + type.isVector() + 1) << 16;
  }
  return detail << 8 | operand.getType();
}

void FeatureCollector::visit(const llvm::MachineInstr &instruction) {
  // Later operands of a long instruction repeat what its first ones say.
  constexpr unsigned mostOperands = 8;
  uint64_t kinds[mostOperands];
  unsigned count = 0;
  uint64_t opcode = mix(backendHash, instruction.getOpcode());
  uint64_t shape = opcode;
  for (const llvm::MachineOperand &operand : instruction.operands()) {
    if (count == mostOperands || (operand.isReg() && operand.isImplicit()))
      break;
    kinds[count] = kindOf(operand);
    shape = mix(shape, kinds[count++]);
  }
  if (!shapes.insert(narrow(shape)).second)
    return;
  add(mix(opcode, passHash));
  // Operands count one at a time, as their combinations would run into millions. A copy is the
  // exception: the pair of classes is all that it means.
  if (instruction.isCopy())
    add(shape);
  else
    for (unsigned index = 0; index < count; ++index)
      add(mix(opcode, index, kinds[index]));
}

void FeatureCollector::add(uint64_t hash) {
  if (added.insert(narrow(hash)).second)
    features.push_back(narrow(hash));
}

} // namespace lanefuzz
