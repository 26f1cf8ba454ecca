// Pointers as values. No result depends on where a region happens to lie.
#include "fuzzers/programs/blocks.h"
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;

constexpr uint64_t accessBytes = 16;

Value *somePointer(Writer &w, bool writable) {
  return w.address(*w.region(2 * accessBytes, writable), accessBytes, Align(accessBytes)).pointer;
}

/// Reads, or changes, what one of `somePointer`'s pointers points to.
Value *access(Writer &w, Value *pointer, bool writable) {
  Type *type = w.program.shaped(w.program.scalarType());
  if (!w.program.isDense(type) || w.program.bytes(type) > accessBytes)
    type = w.ir.getInt32Ty();
  Align align = std::min(w.program.layout.getABITypeAlign(type), Align(accessBytes));
  if (!writable)
    return w.ir.CreateAlignedLoad(type, pointer, align);
  w.ir.CreateAlignedStore(w.variable(type), pointer, align);
  return nullptr;
}

bool isFat(Value *pointer) { return pointer->getType()->getPointerAddressSpace() == Buffer; }

Value *chooseBetween(Writer &w) {
  bool writable = w.random.oneIn(2);
  Value *a = somePointer(w, writable);
  Value *b = somePointer(w, writable);
  if (a->getType() != b->getType()) {
    if (isFat(a) || isFat(b) || w.has(Shaders))
      return access(w, a, writable);
    a = w.flat(a);
    b = w.flat(b);
  }
  return access(w, w.ir.CreateSelect(w.condition(), a, b, "at"), writable);
}

Value *castAndBack(Writer &w) {
  bool writable = w.random.oneIn(2);
  Value *pointer = somePointer(w, writable);
  Type *type = pointer->getType();
  if (isFat(pointer) || w.has(Shaders) || w.random.oneIn(4)) {
    Value *bits =
        w.ir.CreatePtrToInt(pointer, w.program.layout.getIntPtrType(type), names::partial);
    return access(w, w.ir.CreateIntToPtr(bits, type, "at"), writable);
  }
  return access(w, w.ir.CreateAddrSpaceCast(w.flat(pointer), type, "at"), writable);
}

Value *throughMemory(Writer &w) {
  bool writable = w.random.oneIn(2);
  Value *pointer = somePointer(w, writable);
  Value *cell = nullptr;
  {
    auto restore = w.atEntry();
    cell = w.ir.CreateAlloca(pointer->getType(), nullptr, "cell");
  }
  w.ir.CreateStore(pointer, cell, w.random.oneIn(2));
  return access(w, w.ir.CreateLoad(pointer->getType(), cell, w.random.oneIn(2), "at"), writable);
}

Value *throughVector(Writer &w) {
  bool writable = w.random.oneIn(2);
  Region region = *w.region(2 * accessBytes, writable);
  unsigned count = std::min(w.program.vectorLength(), 4U);
  Value *indices =
      w.below(llvm::FixedVectorType::get(w.ir.getInt32Ty(), count), region.size / accessBytes);
  Value *all = w.ir.CreateGEP(llvm::ArrayType::get(w.ir.getInt8Ty(), accessBytes), region.base,
                              indices, "each");
  if (w.has(AddressSpaces) && !isFat(region.base) && !w.has(Shaders) && w.random.oneIn(2))
    all = w.ir.CreateAddrSpaceCast(all, all->getType()->getWithNewType(w.program.pointer(Flat)),
                                   "each");
  return access(w, w.ir.CreateExtractElement(all, w.below(w.ir.getInt32Ty(), count), "at"),
                writable);
}

/// Pointers side by side in a vector or a struct, which may pass through memory.
Value *throughPair(Writer &w) {
  bool writable = w.random.oneIn(2);
  Region region = *w.region(2 * accessBytes, writable);
  Value *pointers[] = {region.base, w.offset(region.base, accessBytes)};
  Type *type = region.base->getType();
  bool inVector = w.has(Vectors) && w.random.oneIn(2);
  Value *pair = inVector ? llvm::PoisonValue::get(llvm::FixedVectorType::get(type, 2))
                         : llvm::PoisonValue::get(llvm::StructType::get(type, type));
  for (auto [index, pointer] : llvm::enumerate(pointers))
    pair = inVector ? w.ir.CreateInsertElement(pair, pointer, index, names::partial)
                    : w.ir.CreateInsertValue(pair, pointer, index, names::partial);
  if (inVector && w.random.oneIn(2))
    pair = w.ir.CreateShuffleVector(pair, llvm::ArrayRef{1, 0}, names::partial);
  if (w.random.oneIn(4))
    pair = w.ir.CreateFreeze(pair, names::partial);
  if (w.random.oneIn(2)) {
    auto restore = w.atEntry();
    Value *cell = w.ir.CreateAlloca(pair->getType(), nullptr, "cell");
    restore.reset();
    w.ir.CreateStore(pair, cell, w.random.oneIn(2));
    pair = w.ir.CreateLoad(pair->getType(), cell, w.random.oneIn(2), names::partial);
  }
  return access(w,
                inVector ? w.ir.CreateExtractElement(pair, w.below(w.ir.getInt32Ty(), 2), "at")
                         : w.ir.CreateExtractValue(pair, w.random.below(2), "at"),
                writable);
}

Value *alignDown(Writer &w) {
  bool writable = w.random.oneIn(2);
  Value *pointer =
      w.ir.CreatePtrAdd(somePointer(w, writable), w.below(w.ir.getInt32Ty(), accessBytes), "at");
  Type *index = w.program.layout.getIndexType(pointer->getType());
  Value *mask = llvm::ConstantInt::getSigned(index, -int64_t(accessBytes));
  return access(w,
                w.ir.CreateIntrinsic(llvm::Intrinsic::ptrmask, {pointer->getType(), index},
                                     {pointer, mask}, {}, "at"),
                writable);
}

Value *compare(Writer &w) {
  Region region = *w.region(2 * accessBytes, false);
  auto inside = [&] {
    return w.ir.CreateInBoundsPtrAdd(region.base, w.below(w.ir.getInt32Ty(), region.size), "at");
  };
  if (w.random.oneIn(2) || isFat(region.base))
    return w.ir.CreateICmp(w.random.pick({llvm::CmpInst::ICMP_EQ, llvm::CmpInst::ICMP_NE}),
                           inside(), inside());
  Type *type = w.program.integerType()->getBitWidth() <= 32
                   ? w.ir.getIntNTy(w.random.pick({16, 32}))
                   : w.program.layout.getIntPtrType(region.base->getType());
  auto bits = [&] { return w.ir.CreatePtrToInt(inside(), type, names::partial); };
  // The interpreter takes addresses as unknown, so nothing else should depend on this.
  w.output(w.ir.CreateSub(bits(), bits(), names::partial));
  return nullptr;
}

/// A pointer that a loop steps along, as strength reduction and addressing modes like them.
Value *walk(Writer &w) {
  if (w.depth >= maxDepth || !w.has(ControlFlow))
    return nullptr;
  constexpr unsigned mostRounds = 8;
  Type *type = w.ir.getIntNTy(w.random.pick({8, 16, 32, 64}));
  int64_t size = w.program.bytes(type);
  bool writable = w.random.oneIn(2);
  bool down = w.random.oneIn(3);
  Value *start =
      w.offset(w.region(size * mostRounds, writable)->base, down ? size * (mostRounds - 1) : 0);
  Loop loop = beginLoop(w, {start, w.operand(type)}, /*uniform=*/false);
  Value *sum = w.mix(loop.carried[1], w.ir.CreateLoad(type, loop.carried[0]));
  if (writable)
    w.ir.CreateStore(sum, loop.carried[0]);
  Value *next =
      w.ir.CreatePtrAdd(loop.carried[0], w.ir.getInt32(uint32_t(down ? -size : size)), "at");
  llvm::SmallVector<Value *> results = endLoop(w, loop, {next, sum});
  llvm::cast<llvm::Instruction>(results[0])->eraseFromParent();
  return results[1];
}

constexpr Operation table[] = {
    {chooseBetween, 3, Memory}, {castAndBack, 2, AddressSpaces},
    {throughMemory, 1, Memory}, {throughVector, 1, Vectors},
    {compare, 1, Memory},       {walk, 2, Memory},
    {throughPair, 1, Memory},   {throughPair, 4, FatPointers},
    {alignDown, 1, Memory},     {chooseBetween, 3, FatPointers},
    {walk, 2, FatPointers},
};

} // namespace

Operations pointerOperations() { return table; }

} // namespace lanefuzz::programs
