#include "fuzzers/machine/detours.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace lanefuzz {
namespace {

/// The name of the `index`th part of a register that is cut into parts of `bits`.
std::string partName(unsigned bits, unsigned index) {
  if (bits == 16)
    return index == 0 ? "lo16" : "hi16";
  llvm::SmallVector<std::string> words;
  for (unsigned word = index * bits / 32; word < (index + 1) * bits / 32; ++word)
    words.push_back("sub" + std::to_string(word));
  return llvm::join(words, "_");
}

MirValue partOf(const MirValue &whole, unsigned bits, unsigned index) {
  return {whole.text + "." + partName(bits, index), whole.bank, bits, ""};
}

} // namespace

MirValue Detours::define(llvm::StringRef className, const llvm::Twine &instruction) {
  std::string name = "%detour" + std::to_string(registerCount++);
  write("    " + name + ":" + className + " = " + instruction);
  return MirValue::ofClass(name, className);
}

MirValue Detours::define(Bank bank, unsigned bits, const llvm::Twine &instruction) {
  std::string width = std::to_string(bits);
  if (bank == Bank::Scalar)
    return define((bits > 64 || random.oneIn(3) ? "sgpr_" : "sreg_") + width, instruction);
  bool tuple = bits > 32;
  const char *prefix = bank == Bank::Vector        ? (tuple ? "vreg_" : "vgpr_")
                       : bank == Bank::Accumulator ? (tuple ? "areg_" : "agpr_")
                                                   : "av_";
  return define(prefix + width + (tuple && file.alignedTuples ? "_align2" : ""), instruction);
}

Bank Detours::otherBank(const MirValue &value) {
  if (value.bank == Bank::Scalar || value.bits == 16 || !file.accumulators)
    return value.bank;
  return random.pick({Bank::Vector, Bank::Accumulator, Bank::VectorOrAccumulator});
}

MirValue Detours::copy(const MirValue &value, Bank bank) {
  return define(bank, value.bits, "COPY " + value.text);
}

MirValue Detours::move(Bank bank, unsigned bits, int64_t value) {
  value = llvm::SignExtend64(value, bits);
  std::string number = std::to_string(value);
  if (bits == 16)
    return define(Bank::Vector, bits, "V_MOV_B16_t16_e64 0, " + number + ", 0, implicit $exec");
  if (bank == Bank::Scalar) {
    bool isInline = value >= -16 && value <= 64;
    const char *opcode = bits == 32 ? "S_MOV_B32 "
                         : isInline ? "S_MOV_B64 "
                                    : "S_MOV_B64_IMM_PSEUDO ";
    return define(bank, bits, opcode + number);
  }
  const char *opcode = bits == 32 ? "V_MOV_B32_e32 " : "V_MOV_B64_PSEUDO ";
  MirValue moved = define(Bank::Vector, bits, opcode + number + ", implicit $exec");
  return bank == Bank::Vector ? moved : copy(moved, bank);
}

MirValue Detours::sequence(Bank bank, llvm::ArrayRef<MirValue> parts) {
  llvm::SmallVector<std::string> operands;
  for (auto [index, part] : llvm::enumerate(parts))
    operands.push_back(part.text + ", %subreg." + partName(part.bits, index));
  if (random.oneIn(4))
    std::reverse(operands.begin(), operands.end());
  return define(bank, parts.size() * parts[0].bits, "REG_SEQUENCE " + llvm::join(operands, ", "));
}

int64_t Detours::filler(unsigned bits) {
  return random.pick<int64_t>({0, -1, 1, 64, int64_t{1} << (bits - 1), int64_t(random.next())});
}

MirValue Detours::throughOtherClass(const MirValue &value) {
  return copy(copy(value, otherBank(value)), value.bank);
}

MirValue Detours::splitAndRebuild(const MirValue &value) {
  unsigned bits = value.bits % 128 == 0 && random.oneIn(2) ? 64 : 32;
  if (value.bits == 32 && value.bank == Bank::Vector && file.halves)
    bits = 16;
  if (bits >= value.bits || value.bits > 512)
    return throughOtherClass(value);
  Bank bank = bits == 16 ? value.bank : otherBank(value);
  llvm::SmallVector<MirValue> parts;
  for (unsigned index = 0; index < value.bits / bits; ++index) {
    MirValue part = partOf(value, bits, index);
    parts.push_back(bank == value.bank && random.oneIn(2) ? part : copy(part, bank));
  }
  MirValue rebuilt = sequence(bank, parts);
  return bank == value.bank ? rebuilt : copy(rebuilt, value.bank);
}

MirValue Detours::throughWiderRegister(const MirValue &value) {
  if (value.bits != 16 && value.bits != 32 && value.bits != 64)
    return throughOtherClass(value);
  MirValue parts[] = {value, value};
  unsigned place = random.below(2);
  if (random.oneIn(3))
    parts[1 - place] = define(value.bank, value.bits, "IMPLICIT_DEF");
  else if (random.oneIn(2))
    parts[1 - place] = move(value.bank, value.bits, filler(value.bits));
  MirValue wide = sequence(value.bank, parts);
  if (random.oneIn(2))
    wide = copy(wide, value.bits == 16 ? wide.bank : otherBank(wide));
  return copy(partOf(wide, value.bits, place), value.bank);
}

MirValue Detours::takeWhole(const MirValue &value) {
  return random.oneIn(3) ? throughOtherClass(value) : throughWiderRegister(value);
}

/// Makes the constant afresh: whole, from its halves, or as half of a wider one.
MirValue Detours::rematerialize(const MirValue &value, int64_t constant) {
  Bank bank = value.bits != 16 && random.oneIn(2) ? Bank::Scalar : value.bank;
  if (random.oneIn(3))
    return copy(move(bank, value.bits, constant), value.bank);
  if (value.bits == 64)
    return copy(sequence(bank, {move(bank, 32, constant), move(bank, 32, constant >> 32)}),
                value.bank);
  unsigned place = random.below(2);
  uint64_t halves[] = {uint64_t(filler(value.bits)), uint64_t(filler(value.bits))};
  halves[place] = constant;
  uint64_t both = (halves[0] & llvm::maskTrailingOnes<uint64_t>(value.bits)) | halves[1]
                                                                                   << value.bits;
  return copy(partOf(move(bank, 2 * value.bits, both), value.bits, place), value.bank);
}

MirValue Detours::take(MirValue value, std::optional<int64_t> constant) {
  static constexpr MirValue (Detours::*detours[])(const MirValue &) = {
      &Detours::throughOtherClass, &Detours::splitAndRebuild, &Detours::throughWiderRegister};
  unsigned count = random.pick({1, 1, 2, 3});
  if (constant && value.bits <= 64 && !random.oneIn(3)) {
    value = rematerialize(value, *constant);
    --count;
  }
  bool mayWiden = file.widerVectors || value.bank == Bank::Scalar;
  for (; count != 0; --count)
    value = (this->*random.pick(llvm::ArrayRef(detours).drop_back(!mayWiden)))(value);
  return value;
}

} // namespace lanefuzz
