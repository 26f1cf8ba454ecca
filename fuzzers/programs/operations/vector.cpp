// Building and taking apart vectors and aggregates.
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using llvm::FixedVectorType;
namespace Intrinsic = llvm::Intrinsic;

Value *index(Writer &w, Value *vector) {
  unsigned count = elementCount(vector->getType());
  return w.random.oneIn(5) ? w.below(w.ir.getInt32Ty(), count)
                           : w.ir.getInt32(w.random.below(count));
}

Value *extract(Writer &w) {
  Value *vector = w.anyVector();
  return w.ir.CreateExtractElement(vector, index(w, vector));
}

Value *unpack(Writer &w) {
  Value *vector = w.anyVector();
  for (unsigned at = 0; at < std::min(elementCount(vector->getType()), 4U); ++at)
    w.add(w.ir.CreateExtractElement(vector, w.ir.getInt32(at)));
  return nullptr;
}

Value *insert(Writer &w) {
  bool intoConstant = w.random.oneIn(4);
  Value *vector =
      intoConstant ? w.program.constant(w.program.vectorOf(w.program.scalarType())) : w.anyVector();
  Type *type = vector->getType()->getScalarType();
  Value *element = intoConstant ? w.variable(type) : w.operand(type);
  return w.ir.CreateInsertElement(vector, element, index(w, vector));
}

Value *pack(Writer &w) {
  Value *first =
      w.find([](Type *type) { return type->isIntegerTy() || type->isFloatingPointTy(); });
  if (!first)
    first = w.variable(w.program.scalarType());
  Type *type = w.program.vectorOf(first->getType());
  unsigned count = elementCount(type);
  if (count > 8 || w.random.oneIn(6)) {
    Value *one = w.ir.CreateInsertElement(type, first, uint64_t{0}, names::partial);
    return w.ir.CreateShuffleVector(one, llvm::SmallVector<int>(count, 0));
  }
  Value *vector = llvm::PoisonValue::get(type);
  unsigned place = w.random.below(count);
  for (unsigned at = 0; at < count; ++at)
    vector = w.ir.CreateInsertElement(vector, at == place ? first : w.operand(first->getType()),
                                      w.ir.getInt32(at), at + 1 < count ? names::partial : "");
  return vector;
}

Value *shuffle(Writer &w) {
  Value *a = w.anyVector();
  unsigned count = elementCount(a->getType());
  Value *b = w.operand(a->getType());
  llvm::SmallVector<int> mask(w.random.oneIn(3) ? w.program.vectorLength() : count);
  bool scattered = w.random.oneIn(2);
  unsigned start = w.random.below(2 * count);
  unsigned stride = w.random.pick({0U, 1U, 1U, 2U, count, 2 * count - 1});
  for (auto [at, source] : llvm::enumerate(mask))
    source = (scattered ? w.random.next() : start + at * stride) % (2 * count);
  return w.ir.CreateShuffleVector(a, b, mask);
}

Value *bitcast(Writer &w) {
  Value *a = w.anyValue();
  unsigned size = a->getType()->getPrimitiveSizeInBits();
  for (unsigned attempt = 0; size && attempt < 4; ++attempt) {
    Type *element =
        attempt == 3 ? w.ir.getIntNTy(w.random.pick({8, 16, 32})) : w.program.scalarType();
    unsigned bits = element->getPrimitiveSizeInBits();
    unsigned count = size / bits;
    if (size % bits || count > 16 || (count > 1 && !w.has(Vectors)) ||
        (!llvm::isPowerOf2_32(count) && !w.has(OddVectors)) || (bits == 1 && w.has(GlobalIsel)))
      continue;
    Type *type = count == 1 ? element : FixedVectorType::get(element, count);
    if (type != a->getType())
      return w.ir.CreateBitCast(a, type);
  }
  bool usual = size >= 8 && llvm::isPowerOf2_32(size);
  if (size && size <= (w.has(WideIntegers) ? 256 : 64) && (usual || w.has(OddWidths)))
    return w.ir.CreateBitCast(a, w.ir.getIntNTy(size));
  return nullptr;
}

Value *reduce(Writer &w) {
  Value *a = w.anyVector();
  if (a->getType()->isIntOrIntVectorTy())
    return w.ir.CreateUnaryIntrinsic(
        w.random.pick({Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_mul,
                       Intrinsic::vector_reduce_and, Intrinsic::vector_reduce_or,
                       Intrinsic::vector_reduce_xor, Intrinsic::vector_reduce_smin,
                       Intrinsic::vector_reduce_smax, Intrinsic::vector_reduce_umin,
                       Intrinsic::vector_reduce_umax}),
        a);
  if (!isFloat(a->getType()))
    return nullptr;
  if (w.random.oneIn(2))
    return w.ir.CreateIntrinsic(
        w.random.pick({Intrinsic::vector_reduce_fadd, Intrinsic::vector_reduce_fmul}),
        {a->getType()}, {w.operand(a->getType()->getScalarType()), a});
  return w.ir.CreateUnaryIntrinsic(
      w.random.pick({Intrinsic::vector_reduce_fmin, Intrinsic::vector_reduce_fmax,
                     Intrinsic::vector_reduce_fminimum, Intrinsic::vector_reduce_fmaximum}),
      a);
}

Value *rearrange(Writer &w) {
  Value *a = w.anyVector();
  Type *type = a->getType();
  unsigned count = elementCount(type);
  if (w.has(GlobalIsel) || count > 16)
    return nullptr;
  if (w.random.oneIn(2))
    return w.ir.CreateUnaryIntrinsic(Intrinsic::vector_reverse, a);
  Type *doubled = FixedVectorType::get(type->getScalarType(), 2 * count);
  return w.ir.CreateInsertVector(doubled, w.operand(doubled), a, w.random.pick({0U, count}));
}

Value *anyAggregate(Writer &w) {
  Value *found = w.random.oneIn(4) ? nullptr : w.find([](Type *t) { return t->isAggregateType(); });
  return found ? found : w.variable(w.program.aggregateType());
}

Value *extractMember(Writer &w) {
  Value *whole = anyAggregate(w);
  return w.ir.CreateExtractValue(whole, w.random.below(memberCount(whole->getType())));
}

Value *insertMember(Writer &w) {
  Value *whole = anyAggregate(w);
  unsigned at = w.random.below(memberCount(whole->getType()));
  Type *member = llvm::ExtractValueInst::getIndexedType(whole->getType(), at);
  return w.ir.CreateInsertValue(whole, w.operand(member), at);
}

constexpr Operation table[] = {
    {extract, 12, Vectors},
    {unpack, 5, Vectors},
    {insert, 9, Vectors},
    {pack, 8, Vectors},
    {shuffle, 9, Vectors},
    {bitcast, 12},
    {reduce, 3, Vectors},
    {rearrange, 1, Vectors},
    {extractMember, 12, Aggregates},
    {insertMember, 8, Aggregates},
};

} // namespace

Operations vectorOperations() { return table; }

} // namespace lanefuzz::programs
