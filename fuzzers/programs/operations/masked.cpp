// Loads and stores of some of a vector's elements. Every element's place is valid memory.
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;

/// Null if the program has no fitting vector type.
llvm::FixedVectorType *drawType(Writer &w) {
  Type *element = w.program.scalarType();
  if (!w.has(Memory) || !w.has(Vectors) || !w.program.isDense(llvm::ArrayType::get(element, 2)))
    return nullptr;
  auto *type = llvm::cast<llvm::FixedVectorType>(w.program.vectorOf(element));
  return w.program.bytes(type) <= slotBytes && type->getNumElements() <= 16 ? type : nullptr;
}

/// A constant mask has lowerings of its own.
Value *mask(Writer &w, Type *type) {
  return w.random.oneIn(2) ? w.program.constant(type->getWithNewType(w.ir.getInt1Ty()))
                           : w.condition(type);
}

Value *contiguous(Writer &w) {
  llvm::FixedVectorType *type = drawType(w);
  if (!type)
    return nullptr;
  uint64_t size = w.program.bytes(type);
  bool stores = w.random.oneIn(2);
  Address at = w.address(*w.region(size, stores), size, Align(w.random.pick({1, 4, 16, 16, 16})));
  bool packs = at.pointer->getType() == w.program.pointer(Flat) && w.random.oneIn(2);
  Value *chosen = mask(w, type), *value = w.operand(type);
  if (!stores)
    return packs ? w.ir.CreateMaskedExpandLoad(type, at.pointer, at.align, chosen, value)
                 : w.ir.CreateMaskedLoad(type, at.pointer, at.align, chosen, value);
  if (packs)
    w.ir.CreateMaskedCompressStore(value, at.pointer, at.align, chosen);
  else
    w.ir.CreateMaskedStore(value, at.pointer, at.align, chosen);
  return nullptr;
}

Value *scattered(Writer &w) {
  llvm::FixedVectorType *type = drawType(w);
  if (!type)
    return nullptr;
  bool stores = w.random.oneIn(2);
  uint64_t step = w.program.bytes(type->getElementType());
  Region region = *w.region(2 * step, stores);
  if (region.space() == Buffer)
    return nullptr;
  Value *indices = w.below(type->getWithNewType(w.ir.getInt32Ty()), region.size / step);
  Value *places = w.ir.CreateInBoundsGEP(type->getElementType(), region.base, indices, "at");
  Align align = llvm::commonAlignment(Align(regionAlignment), step);
  Value *chosen = mask(w, type), *value = w.operand(type);
  if (!stores)
    return w.ir.CreateMaskedGather(type, places, align, chosen, value);
  w.ir.CreateMaskedScatter(value, places, align, chosen);
  return nullptr;
}

constexpr Operation table[] = {{contiguous, 30, RecentIr}, {scattered, 12, RecentIr}};

} // namespace

Operations maskedOperations() { return table; }

} // namespace lanefuzz::programs
