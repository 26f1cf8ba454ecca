#include "fuzzers/programs/operations.h"

#include <llvm/IR/MDBuilder.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::Align;

std::optional<Address> place(Writer &w, Type *type, bool writable) {
  std::optional<Region> region = w.region(w.program.bytes(type), writable);
  if (!region)
    return std::nullopt;
  Align align = std::min(w.program.layout.getABITypeAlign(type), Align(regionAlignment));
  if (w.random.oneIn(4) && w.program.bytes(type) <= 32)
    align = Align(w.random.pick({1, 2, 4, 8}));
  return w.address(*region, w.program.bytes(type), align);
}

Value *addHints(Writer &w, llvm::Instruction *access) {
  if (w.random.oneIn(12))
    access->setMetadata(
        llvm::LLVMContext::MD_nontemporal,
        llvm::MDNode::get(w.program.context, llvm::ConstantAsMetadata::get(w.ir.getInt32(1))));
  return access;
}

Value *load(Writer &w) {
  Type *type = w.program.anyType();
  // Only whole bytes may be read from memory that another type wrote.
  if (!w.program.isDense(type) && !type->isAggregateType())
    return nullptr;
  std::optional<Address> at = place(w, type, false);
  return at ? addHints(w, w.ir.CreateAlignedLoad(type, at->pointer, at->align, w.random.oneIn(10)))
            : nullptr;
}

/// A type that leaves bytes unused: a vector of an odd length, or a struct of unequal fields.
Type *paddedType(Writer &w) {
  Type *scalar = w.program.scalarType();
  if (!w.program.isDense(llvm::ArrayType::get(scalar, 2)) || w.program.bytes(scalar) == 1)
    scalar = w.ir.getInt32Ty();
  if (w.program.features.allows(OddVectors) && !w.random.oneIn(3))
    return llvm::FixedVectorType::get(scalar,
                                      w.has(GlobalIsel) ? 3 : w.random.pick({3, 3, 5, 6, 7}));
  Type *fields[] = {scalar, w.ir.getInt8Ty()};
  if (w.random.oneIn(2))
    std::swap(fields[0], fields[1]);
  return llvm::StructType::get(fields[0], fields[1]);
}

/// An aggregate whose members do not lie where their sizes alone would put them.
Value *loadPadded(Writer &w) {
  if (!w.program.features.allows(Aggregates))
    return nullptr;
  Type *member = paddedType(w);
  Type *type = llvm::ArrayType::get(member, w.random.between(2, 3));
  if (w.random.oneIn(3))
    type = llvm::StructType::get(member, paddedType(w));
  std::optional<Address> at = place(w, type, false);
  if (!at)
    return nullptr;
  Value *whole = w.ir.CreateAlignedLoad(type, at->pointer, at->align);
  return w.random.oneIn(3) ? whole
                           : w.ir.CreateExtractValue(whole, w.random.below(memberCount(type)));
}

Value *loadInvariant(Writer &w) {
  Type *type = w.program.anyType();
  uint64_t size = w.program.bytes(type);
  if ((!w.program.isDense(type) && !type->isAggregateType()) || size > bufferBytes ||
      w.role != Role::Entry)
    return nullptr;
  std::optional<Region> table =
      w.argumentRegion(w.program.amdgpu() && w.random.oneIn(3) ? ReadOnly : Global, false);
  if (!table)
    return nullptr;
  Address at = w.address(*table, size, Align(w.random.pick({1, 2, 4, 16, 16})));
  llvm::LoadInst *result = w.ir.CreateAlignedLoad(type, at.pointer, at.align);
  result->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(w.program.context, {}));
  return result;
}

/// A load that states its range, which the back end may then rely on.
Value *loadInRange(Writer &w) {
  llvm::IntegerType *type = w.program.integerType();
  unsigned width = type->getBitWidth();
  std::optional<Address> at =
      width >= 8 && w.program.isDense(type) ? place(w, type, true) : std::nullopt;
  if (!at)
    return nullptr;
  unsigned bits = w.program.widthBelow(width);
  bool isSigned = w.random.oneIn(2);

  Value *stored = w.narrow(type, bits, isSigned);
  w.ir.CreateAlignedStore(stored, at->pointer, at->align, /*isVolatile=*/true);
  llvm::LoadInst *result =
      w.ir.CreateAlignedLoad(type, at->pointer, at->align, /*isVolatile=*/true);
  llvm::APInt low =
      isSigned ? llvm::APInt::getSignedMinValue(bits).sext(width) : llvm::APInt(width, 0);
  result->setMetadata(llvm::LLVMContext::MD_range,
                      llvm::MDBuilder(w.program.context)
                          .createRange(low, low + llvm::APInt::getOneBitSet(width, bits)));
  result->setMetadata(llvm::LLVMContext::MD_noundef, llvm::MDNode::get(w.program.context, {}));
  return result;
}

Value *store(Writer &w) {
  Value *value = w.random.oneIn(5) ? w.program.constant(w.program.anyType()) : w.anyValue();
  if (!w.program.isDense(value->getType()))
    w.output(value);
  else if (std::optional<Address> at = place(w, value->getType(), true))
    addHints(w, w.ir.CreateAlignedStore(value, at->pointer, at->align, w.random.oneIn(10)));
  return nullptr;
}

/// Adjacent accesses, which back ends merge into wide ones.
Value *accessRun(Writer &w) {
  Type *type =
      w.random.oneIn(4) ? w.program.shaped(w.program.scalarType()) : w.program.scalarType();
  uint64_t size = w.program.bytes(type);
  unsigned count = w.random.between(2, 5);
  bool stores = w.random.oneIn(2);
  if (!w.program.isDense(type) || size * count > slotBytes)
    return nullptr;
  Address first = w.address(*w.region(size * count, stores), size * count,
                            Align(w.random.pick({2, 4, 16, 16})));
  bool backwards = w.random.oneIn(4);
  for (unsigned step = 0; step < count; ++step) {
    uint64_t at = size * (backwards ? count - 1 - step : step);
    Align align = llvm::commonAlignment(first.align, at);
    if (stores)
      w.ir.CreateAlignedStore(w.operand(type), w.offset(first.pointer, at), align);
    else
      w.add(w.ir.CreateAlignedLoad(type, w.offset(first.pointer, at), align));
  }
  return nullptr;
}

Value *update(Writer &w) {
  Type *type = w.program.shaped(w.program.integerType());
  std::optional<Address> at = w.program.isDense(type) ? place(w, type, true) : std::nullopt;
  if (!at)
    return nullptr;
  Value *old = w.ir.CreateAlignedLoad(type, at->pointer, at->align);
  auto opcode = w.random.pick({llvm::Instruction::And, llvm::Instruction::Or,
                               llvm::Instruction::Xor, llvm::Instruction::Add});
  w.ir.CreateAlignedStore(w.ir.CreateBinOp(opcode, old, w.operand(type)), at->pointer, at->align);
  return w.random.oneIn(3) ? old : nullptr;
}

struct Transfer {
  Address to;
  Address from;
};

/// Two places that may overlap.
Transfer transfer(Writer &w, uint64_t size) {
  Region to = *w.region(size + regionAlignment, true);
  Region from = w.random.oneIn(2) ? to : *w.region(size, false);
  auto within = [&](const Region &region) {
    return w.address(region, size, Align(w.random.pick({1, 1, 2, 4, 4, 8, 16})));
  };
  return {within(to), within(from)};
}

uint64_t transferSize(Writer &w) { return w.random.between(1, w.random.pick({16, 48, 48, 260})); }

Value *copyAsValue(Writer &w) {
  Type *element = w.program.shaped(w.program.scalarType());
  if (!w.program.isDense(llvm::ArrayType::get(element, 2)) || w.program.bytes(element) > slotBytes)
    return nullptr;
  // Each element is a node to the instruction selector.
  uint64_t size = w.random.oneIn(3) ? w.random.between(120, 260) : transferSize(w);
  uint64_t count = llvm::divideCeil(size, w.program.bytes(element));
  Type *type = llvm::ArrayType::get(element, std::min<uint64_t>(count, 48));
  auto [to, from] = transfer(w, w.program.bytes(type));
  w.ir.CreateAlignedStore(w.ir.CreateAlignedLoad(type, from.pointer, from.align, names::partial),
                          to.pointer, to.align);
  return nullptr;
}

Value *memoryIntrinsic(Writer &w) {
  uint64_t size = transferSize(w);
  Type *lengthType = w.ir.getIntNTy(w.random.pick({32, 64}));
  Value *length =
      w.random.oneIn(3) ? w.below(lengthType, size + 1) : llvm::ConstantInt::get(lengthType, size);
  bool isVolatile = w.random.oneIn(10);
  auto [to, from] = transfer(w, size);
  switch (w.random.below(3)) {
  case 0:
    w.ir.CreateMemSet(to.pointer, w.operand(w.ir.getInt8Ty()), length, to.align, isVolatile);
    return nullptr;
  case 1:
    w.ir.CreateMemMove(to.pointer, to.align, from.pointer, from.align, length, isVolatile);
    return nullptr;
  default: // A copy on the way keeps the two from overlapping.
    Value *between = w.stackRegion(size).base;
    w.ir.CreateMemCpy(between, Align(regionAlignment), from.pointer, from.align, length,
                      isVolatile);
    w.ir.CreateMemCpy(to.pointer, to.align, between, Align(regionAlignment), length);
    return nullptr;
  }
}

/// A local array under variable indices, of any type: the same type writes and reads it.
Value *localArray(Writer &w) {
  Value *value = w.anyValue();
  Type *type = value->getType();
  if (w.program.bytes(type) > 32)
    return nullptr;
  unsigned count = w.random.between(1, 5);
  Value *base = nullptr;
  {
    auto restore = w.atEntry();
    base = w.ir.CreateAlloca(llvm::ArrayType::get(type, count), nullptr, "array");
  }
  auto element = [&](Value *index) { return w.ir.CreateInBoundsGEP(type, base, index, "at"); };
  for (unsigned index = 0; index < count; ++index)
    w.ir.CreateStore(w.operand(type), element(w.ir.getInt32(index)));
  w.ir.CreateStore(value, element(w.below(w.ir.getInt32Ty(), count)));
  return w.ir.CreateLoad(type, element(w.below(w.ir.getInt32Ty(), count)), w.random.oneIn(4));
}

Value *dynamicAlloca(Writer &w) {
  if (w.has(GlobalIsel))
    return nullptr;
  Type *type = w.program.scalarType();
  Value *count = w.guard(w.ir.CreateAdd(w.below(w.ir.getInt32Ty(), 8), w.ir.getInt32(2)));
  Value *saved = w.random.oneIn(2) ? w.ir.CreateStackSave("saved") : nullptr;
  llvm::AllocaInst *base = w.ir.CreateAlloca(type, count, "array");
  if (w.random.oneIn(3))
    base->setAlignment(Align(w.random.pick({16, 32, 128})));
  Value *at = w.ir.CreateInBoundsGEP(type, base, w.below(w.ir.getInt32Ty(), 2), "at");
  w.ir.CreateStore(w.variable(type), at, /*isVolatile=*/true);
  w.write(w.random.below(2));
  Value *result = w.ir.CreateLoad(type, at, /*isVolatile=*/true);
  if (saved)
    w.ir.CreateStackRestore(saved);
  return result;
}

constexpr Operation table[] = {
    {load, 20, Memory},           {load, 30, FatPointers},     {store, 15, FatPointers},
    {store, 16, Memory},          {loadInvariant, 4, Memory},  {loadInRange, 1, Memory},
    {accessRun, 6, Memory},       {update, 3, Memory},         {copyAsValue, 3, Memory},
    {memoryIntrinsic, 3, Memory}, {localArray, 3, Memory},     {dynamicAlloca, 8, DynamicAllocas},
    {loadPadded, 6, FatPointers}, {loadPadded, 1, Aggregates},
};

} // namespace

Operations memoryOperations() { return table; }

} // namespace lanefuzz::programs
