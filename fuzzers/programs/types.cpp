#include "fuzzers/programs/program.h"

namespace lanefuzz::programs {

using enum Feature;

void Program::drawTypes() {
  for (unsigned count = random.between(1, 3); count; --count)
    integers.push_back(integer(random.pick({8, 16, 16, 32, 32, 32, 32, 64, 64})));
  // From this generation on, each half of a register may be a register of its own.
  bool favours16 = amdgpu() && gpu.generation >= 11 && random.oneIn(3);
  if (favours16)
    integers.append(3, integer(16));
  if (has(OddWidths))
    integers.push_back(integer(random.oneIn(3) ? random.between(2, 63)
                                               : random.pick({1, 2, 4, 4, 24, 24, 33, 40, 48})));
  if (has(WideIntegers))
    integers.push_back(integer(has(OddWidths) ? random.pick({65, 72, 80, 96, 96, 127, 160})
                                              : random.pick({128, 128, 128, 256})));

  if (has(Half))
    floats.append(favours16 ? 6 : 2, Type::getHalfTy(context));
  if (has(Bfloat))
    floats.append(2, Type::getBFloatTy(context));
  if (floats.empty() || random.percent(60))
    floats.append(2, Type::getFloatTy(context));
  if (random.percent(30))
    floats.push_back(Type::getDoubleTy(context));

  lengths = {2, random.pick({2U, 2U, 4U, 4U, 4U, 8U})};
  if (random.oneIn(12))
    lengths.push_back(16);
  if (has(OddVectors))
    lengths.append(2, has(GlobalIsel) ? 3 : random.pick({1, 3, 3, 3, 3, 5, 6, 7, 9, 12}));
  if (has(HugeVectors))
    lengths.push_back(has(OddVectors) ? random.pick({17, 24, 33, 65}) : random.pick({32, 32, 64}));
  vectorPercent = has(Vectors) ? random.pick({25, 50, 85}) : 0;
}

llvm::IntegerType *Program::integer(unsigned bits) const {
  return llvm::IntegerType::get(context, bits);
}

llvm::PointerType *Program::pointer(unsigned space) const {
  return llvm::PointerType::get(context, space);
}

unsigned Program::widthBelow(unsigned bits) {
  if (has(OddWidths) && random.oneIn(3))
    return random.between(1, bits - 1);
  unsigned width = llvm::bit_floor(bits - 1) >> random.pick({0, 0, 1, 2});
  return bits <= 8 ? 1 : std::max(width, 8U);
}

Type *Program::vectorOf(Type *element) {
  // Each wide element costs as much to compile as a small program.
  unsigned length = vectorLength();
  bool wide = element->getPrimitiveSizeInBits() > 64;
  return llvm::FixedVectorType::get(element, wide ? std::min(length, 3U) : length);
}

Type *Program::shaped(Type *scalar) {
  if (!random.percent(vectorPercent))
    return scalar;
  Type *vector = vectorOf(scalar);
  return amdgpu() || !isPacked(vector) || random.oneIn(4) ? vector : scalar;
}

bool Program::isPacked(Type *type) const {
  if (type->isAggregateType())
    return llvm::any_of(type->subtypes(), [&](Type *member) { return isPacked(member); });
  Type *element = type->getScalarType();
  return type->isVectorTy() &&
         layout.getTypeSizeInBits(element) != layout.getTypeAllocSizeInBits(element);
}

Type *Program::scalarType() {
  if (has(Fp128) && random.oneIn(4))
    return Type::getFP128Ty(context);
  if (random.oneIn(16))
    return integer(1);
  return has(Floats) && random.oneIn(2) ? floatType() : integerType();
}

Type *Program::aggregateType(unsigned depth) {
  auto member = [&] {
    return depth == 0 && random.oneIn(5) ? aggregateType(depth + 1) : shaped(scalarType());
  };
  if (random.oneIn(3))
    return llvm::ArrayType::get(member(), random.between(1, 4));
  llvm::SmallVector<Type *> fields(random.between(1, 4));
  std::ranges::generate(fields, member);
  return llvm::StructType::get(context, fields, /*isPacked=*/random.oneIn(6));
}

Type *Program::anyType() {
  return has(Aggregates) && random.oneIn(4) ? aggregateType() : shaped(scalarType());
}

bool Program::isDense(Type *type) const {
  if (!type->isAggregateType())
    return layout.typeSizeEqualsStoreSize(type);
  uint64_t sum = 0;
  for (Type *member : type->subtypes()) {
    if (!isDense(member))
      return false;
    sum += bytes(member);
  }
  return bytes(type) == (type->isArrayTy() ? sum * type->getArrayNumElements() : sum);
}

} // namespace lanefuzz::programs
