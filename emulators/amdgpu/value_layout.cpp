#include "emulators/amdgpu/value_layout.h"

#include "emulators/amdgpu/stop.h"

#include <llvm/IR/DerivedTypes.h>
#include <llvm/Support/AMDGPUAddrSpace.h>

namespace lanefuzz::amdgpu {
namespace {

using llvm::APInt;

constexpr unsigned fatOffsetBits = 32;

bool isFatPointer(const llvm::Type *type) {
  return type->isPointerTy() &&
         type->getPointerAddressSpace() == llvm::AMDGPUAS::BUFFER_FAT_POINTER;
}

unsigned elementCount(llvm::Type *type) {
  auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

unsigned elementBits(llvm::Type *type, const llvm::DataLayout &data) {
  return data.getTypeSizeInBits(type->getScalarType());
}

} // namespace

ValueLayout ValueLayout::inMemory(llvm::Type *type, const llvm::DataLayout &data) {
  ValueLayout layout;
  if (isFatPointer(type)) {
    // The back end turns it into a struct of a descriptor and an offset.
    layout = inRegisters(type, {}, data);
    layout.alignment = llvm::Align(16);
    layout.size = llvm::alignTo(layout.size, layout.alignment);
    return layout;
  }
  layout.addInMemory(type, 0, data);
  layout.size = data.getTypeAllocSize(type);
  layout.alignment = data.getABITypeAlign(type);
  return layout;
}

void ValueLayout::addInMemory(llvm::Type *type, uint64_t offset, const llvm::DataLayout &data) {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (auto [index, field] : llvm::enumerate(record->elements()))
      addInMemory(field, offset + data.getStructLayout(record)->getElementOffset(index), data);
  } else if (auto *array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    llvm::Type *element = array->getElementType();
    for (uint64_t index = 0; index < array->getNumElements(); ++index)
      addInMemory(element, offset + index * data.getTypeAllocSize(element), data);
  } else if (isFatPointer(type->getScalarType())) {
    unmodelled("fat pointer inside a value in memory");
  } else {
    unsigned bits = elementBits(type, data);
    for (unsigned index = 0; index < elementCount(type); ++index)
      slots.push_back({offset * 8 + index * bits, bits, bits});
    // A store clears the rest of its last byte.
    slots.back().filledBits += -(slots.back().firstBit + bits) % 8;
  }
}

ValueLayout ValueLayout::inRegisters(llvm::Type *type, llvm::AttributeSet attributes,
                                     const llvm::DataLayout &data) {
  ValueLayout layout;
  if (!type->isVoidTy())
    layout.addInRegisters(type, data);
  layout.isSigned = attributes.hasAttribute(llvm::Attribute::SExt);
  layout.isExtended =
      type->isIntegerTy() && (layout.isSigned || attributes.hasAttribute(llvm::Attribute::ZExt));
  if (layout.isExtended)
    layout.slots[0].filledBits = layout.size * 8;
  return layout;
}

void ValueLayout::addInRegisters(llvm::Type *type, const llvm::DataLayout &data) {
  if (type->isStructTy()) {
    for (llvm::Type *field : type->subtypes())
      addInRegisters(field, data);
    return;
  }
  if (type->isArrayTy()) {
    for (uint64_t index = 0; index < type->getArrayNumElements(); ++index)
      addInRegisters(type->getArrayElementType(), data);
    return;
  }
  unsigned bits = elementBits(type, data);
  bool isWidePointer = type->isPtrOrPtrVectorTy() && bits > 128;
  if (isWidePointer && !isFatPointer(type))
    unmodelled("calling convention for a strided buffer pointer or a vector of fat pointers");
  if (type->isIntegerTy(1))
    booleanWords.push_back(size / 4);
  // 16-bit elements go two to a register, and all others start a register each.
  unsigned stride = bits == 16 ? 16 : llvm::alignTo(bits, 32);
  for (unsigned index = 0; index < elementCount(type); ++index)
    slots.push_back({size * 8 + index * stride, bits, bits, isWidePointer});
  size += llvm::alignTo(elementCount(type) * stride, 32) / 8;
}

void ValueLayout::write(const Scalars &value, llvm::MutableArrayRef<uint8_t> bytes) const {
  for (auto [slot, scalar] : llvm::zip(slots, value)) {
    APInt bits = slot.isFatPointer ? scalar.bits.rotr(fatOffsetBits) : scalar.bits;
    bits = isSigned ? bits.sextOrTrunc(slot.filledBits) : bits.zextOrTrunc(slot.filledBits);
    for (unsigned done = 0; done < slot.filledBits;) {
      unsigned shift = (slot.firstBit + done) % 8;
      unsigned count = std::min(8 - shift, slot.filledBits - done);
      uint8_t &byte = bytes[(slot.firstBit + done) / 8];
      byte &= ~(llvm::maskTrailingOnes<unsigned>(count) << shift);
      byte |= bits.extractBitsAsZExtValue(count, done) << shift;
      done += count;
    }
  }
}

Scalars ValueLayout::read(llvm::ArrayRef<uint8_t> bytes) const {
  Scalars value;
  for (const Slot &slot : slots) {
    APInt filled(slot.filledBits, 0);
    for (unsigned done = 0; done < slot.filledBits;) {
      unsigned shift = (slot.firstBit + done) % 8;
      unsigned count = std::min(8 - shift, slot.filledBits - done);
      filled.insertBits(bytes[(slot.firstBit + done) / 8] >> shift, done, count);
      done += count;
    }
    APInt bits = filled.trunc(slot.bits);
    bool isDefined =
        !isExtended || (isSigned ? filled.isSignedIntN(slot.bits) : filled.isIntN(slot.bits));
    value.push_back({slot.isFatPointer ? bits.rotl(fatOffsetBits) : bits,
                     isDefined ? APInt::getAllOnes(slot.bits) : APInt::getZero(slot.bits)});
  }
  return value;
}

} // namespace lanefuzz::amdgpu
