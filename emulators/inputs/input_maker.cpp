#include "emulators/inputs/input_maker.h"

#include <llvm/IR/ConstantRange.h>

namespace lanefuzz::ir {
namespace {

/// No power of two divides a pattern's length evenly past its chunks, so an address that is off by
/// one of those finds other bytes.
constexpr size_t chunkSize = 16, chunkCount = 37;
constexpr size_t maxAimedReads = 8, maxAimedScalars = 8;

/// Bends a number to what its parameter's attributes allow.
llvm::APInt conform(llvm::APInt bits, const Prototype::Slot &slot) {
  if (std::optional<llvm::ConstantRange> range = slot.parameter->getRange();
      range && !range->isEmptySet() && !range->contains(bits))
    return range->getLower() + bits.urem(range->getUpper() - range->getLower());
  if (slot.type->isFloatingPointTy() &&
      (llvm::APFloat(slot.type->getFltSemantics(), bits).classify() &
       slot.parameter->getNoFPClass()))
    return llvm::APFloat::getOne(slot.type->getFltSemantics(), bits.isNegative()).bitcastToAPInt();
  return bits;
}

} // namespace

InputMaker::InputMaker(const Prototype &prototype, const Survey &survey, uint64_t seed,
                       Caution caution)
    : prototype(prototype), survey(survey), random(seed), caution(caution) {
  for (const Prototype::Slot &slot : prototype.slots) {
    llvm::ArrayRef<Survey::Read> reads = readsOf(slot.heldAt ? nullptr : slot.parameter);
    patterns.push_back(slot.size ? makePattern(reads.empty() ? readsOf(nullptr) : reads)
                                 : std::vector<uint8_t>());
    bool counts =
        slot.type->isIntegerTy() && (caution == Caution::AllArguments ||
                                     (caution == Caution::SomeArguments && !random.oneIn(3)));
    heldSmall.push_back(counts || caution == Caution::Everything);
  }
}

llvm::ArrayRef<Survey::Read> InputMaker::readsOf(const llvm::Value *argument) const {
  auto found = survey.reads.find(argument);
  return found == survey.reads.end() ? llvm::ArrayRef<Survey::Read>()
                                     : llvm::ArrayRef(found->second);
}

void InputMaker::store(llvm::Type *type, llvm::MutableArrayRef<uint8_t> bytes, ValuePicker &picker,
                       Flavour flavour, const llvm::Value *use) {
  auto [layout, isNew] = layouts.try_emplace(type);
  if (isNew)
    layout->second = leavesOf(type, prototype.function.getDataLayout());
  for (const Leaf &leaf : llvm::ArrayRef(layout->second).take_front(maxAimedScalars)) {
    size_t first = leaf.bitOffset / 8, count = llvm::divideCeil(leaf.width, 8);
    if (leaf.type->isPointerTy() || leaf.bitOffset % 8 || first + count > bytes.size())
      continue;
    llvm::StoreIntToMemory(picker.pick(leaf.type, flavour, use), &bytes[first], count);
  }
  // A load is defined only if the bits that its type leaves spare are zero.
  for (const Leaf &leaf : layout->second)
    if (size_t last = (leaf.bitOffset + leaf.width) / 8; leaf.spareBits && last < bytes.size())
      bytes[last] &= 0xFF >> leaf.spareBits;
}

std::vector<uint8_t> InputMaker::makePattern(llvm::ArrayRef<Survey::Read> reads) {
  std::vector<uint8_t> pattern(chunkSize * chunkCount);
  bool small = caution == Caution::Everything;
  for (size_t index = 0; index < pattern.size(); index += sizeof(uint64_t))
    llvm::support::endian::write64le(&pattern[index],
                                     random.next() & (small ? 0x7'0000'0007 : ~0ULL));
  if (reads.empty())
    return pattern;
  ValuePicker picker(survey, random);
  const llvm::DataLayout &layout = prototype.function.getDataLayout();
  for (size_t offset = 0; offset < pattern.size();) {
    Survey::Read read = random.pick(reads);
    llvm::Type *type = read.type->isVectorTy() && read.type->getScalarSizeInBits() % 8 == 0
                           ? read.type->getScalarType()
                           : read.type;
    Flavour flavour = small ? Flavour::Small : random.oneIn(5) ? Flavour::Extreme : Flavour::Varied;
    size_t stride = std::max<size_t>(layout.getTypeAllocSize(type), 1);
    size_t end = std::min<size_t>(offset + llvm::alignTo(stride, chunkSize), pattern.size());
    // Noise serves bytes as well as anything, and costs less.
    if (small || !type->isIntegerTy(8) || random.oneIn(4))
      for (; offset < end; offset += stride)
        store(type, llvm::MutableArrayRef(pattern).drop_front(offset), picker, flavour,
              read.instruction);
    offset = end;
  }
  return pattern;
}

void InputMaker::fillBuffer(size_t index, std::vector<uint8_t> &bytes, ValuePicker &picker,
                            Flavour flavour) {
  const Prototype::Slot &slot = prototype.slots[index];
  llvm::ArrayRef<uint8_t> pattern = patterns[index];
  bytes.reserve(slot.size);
  for (size_t skip = random.below(chunkCount) * chunkSize; bytes.size() < slot.size; skip = 0)
    llvm::append_range(bytes, pattern.drop_front(skip).take_front(slot.size - bytes.size()));
  if (slot.heldAt)
    return;
  for (const Survey::Read &read : readsOf(slot.parameter).take_front(maxAimedReads))
    if (uint64_t offset = slot.lead + read.offset.value_or(0); read.offset && offset < slot.size)
      store(read.type, llvm::MutableArrayRef(bytes).drop_front(offset), picker, flavour,
            read.instruction);
}

LaneInput InputMaker::make(bool uniform) {
  Flavour usual =
      random.pick({Flavour::Varied, Flavour::Varied, Flavour::Varied, Flavour::Varied,
                   Flavour::Varied, Flavour::Extreme, Flavour::Extreme, Flavour::Small});
  ValuePicker picker(survey, random);
  LaneInput input(prototype.slots.size());
  for (auto [index, slot] : llvm::enumerate(prototype.slots)) {
    if (slot.uniform != uniform)
      continue;
    Flavour flavour = heldSmall[index] ? Flavour::Small : usual;
    if (slot.size)
      fillBuffer(index, input[index].bytes, picker, flavour);
    else
      input[index].bits = conform(picker.pick(slot.type, flavour, slot.parameter), slot);
  }
  return input;
}

} // namespace lanefuzz::ir
