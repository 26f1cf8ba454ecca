#include "fuzzers/programs/program.h"

namespace lanefuzz::programs {
namespace {

using llvm::APFloat;
using llvm::APInt;

/// AMDGPU's inline constants, and the edges of the integer types that floats convert to.
constexpr double notableFloats[] = {
    0,       0,      0,      0.5,   1,   1,   2,     4,     0.15915494309189532,
    3,       0.25,   1.5,    10,    127, 255, 256.0, 32767, 32768,
    65504.0, 0x1p24, 0x1p31, 0x1p32};

APFloat notableFloat(const llvm::fltSemantics &format, Random &random) {
  APFloat value(random.pick(notableFloats));
  bool inexact = false;
  value.convert(format, APFloat::rmNearestTiesToEven, &inexact);
  return random.oneIn(3) ? -value : value;
}

APFloat floatValue(const llvm::fltSemantics &format, Program &program) {
  Random &random = program.random;
  bool negative = random.oneIn(2);
  switch (random.below(24)) {
  case 0:
    return APFloat::getInf(format, negative);
  case 1:
    return random.oneIn(3) ? APFloat::getQNaN(format) : APFloat::getLargest(format, negative);
  case 2:
    return random.oneIn(2) ? APFloat::getSmallest(format, negative)
                           : APFloat::getSmallestNormalized(format, negative);
  case 3:
  case 4:
  case 5:
  case 6: {
    APFloat value(format, program.integerBits(APFloat::getSizeInBits(format)));
    return value.isNaN() ? APFloat::getZero(format, negative) : value;
  }
  default:
    return notableFloat(format, random);
  }
}

} // namespace

APInt Program::integerBits(unsigned width) {
  auto fit = [&](int64_t value) { return APInt(64, value).sextOrTrunc(width); };
  auto edge = [&] {
    unsigned bit = random.pick({7, 8, 15, 16, 23, 24, 31, 32, 63, 64});
    return bit < width && !random.oneIn(4) ? bit : unsigned(random.below(width));
  };
  switch (random.below(14)) {
  case 0:
    return fit(random.pick({0, 1, -1}));
  case 1:
  case 2:
    return fit(random.between(1, 9));
  case 3: // Around AMDGPU's inline constants, -16 to 64.
    return fit(random.pick({-17, -16, -15, -2, 63, 64, 65}));
  case 4:
    return APInt::getOneBitSet(width, edge()) + random.pick({0, 0, 1});
  case 5:
    return APInt::getLowBitsSet(width, std::max(edge(), 1U));
  case 6:
    return APInt::getBitsSetFrom(width, edge()) - random.pick({0, 0, 1});
  case 7:
    return random.oneIn(2) ? APInt::getSignedMinValue(width) : APInt::getSignedMaxValue(width);
  case 8: {
    APInt bytes(llvm::alignTo(width, 8), 0);
    for (unsigned at = 0; at < width; at += 8)
      bytes.insertBits(random.pick({0, 0, 0, 0xff, 0xff, 0xff, 0x80}), at, 8);
    return bytes.zextOrTrunc(width);
  }
  case 9: // Fits a literal only if it is extended the right way.
    return fit(random.pick<int64_t>({int16_t(random.next()), int32_t(random.next() | 1U << 31),
                                     uint32_t(random.next() | 1U << 31)}));
  case 10: {
    if (width < 16)
      return fit(random.next());
    APInt half = integerBits(width / 2);
    return (random.oneIn(2) ? half : integerBits(width / 2)).concat(half).zextOrTrunc(width);
  }
  case 11: {
    const llvm::fltSemantics &format = width <= 16 || random.oneIn(4)   ? APFloat::IEEEhalf()
                                       : width <= 32 || random.oneIn(3) ? APFloat::IEEEsingle()
                                                                        : APFloat::IEEEdouble();
    return notableFloat(format, random).bitcastToAPInt().zextOrTrunc(width);
  }
  default:
    return fit(random.next()).rotl(random.below(width));
  }
}

Constant *Program::elementwise(Type *type, llvm::function_ref<Constant *(Type *)> scalar) {
  auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  if (!vector)
    return scalar(type);
  bool splat = random.oneIn(2);
  llvm::SmallVector<Constant *> elements{scalar(vector->getElementType())};
  while (elements.size() < vector->getNumElements())
    elements.push_back(splat ? elements.front() : scalar(vector->getElementType()));
  return llvm::ConstantVector::get(elements);
}

Constant *Program::constantBetween(Type *type, uint64_t low, uint64_t high) {
  return elementwise(type, [&](Type *scalar) {
    uint64_t value = random.oneIn(4) ? random.pick({low, high}) : random.between(low, high);
    // Whole bytes reach the patterns that select parts of a register.
    if (value - value % 8 >= std::max<uint64_t>(low, 8) && random.oneIn(2))
      value -= value % 8;
    return llvm::ConstantInt::get(scalar, value);
  });
}

Constant *Program::constant(Type *type) {
  llvm::SmallVector<Constant *> members;
  if (auto *array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    while (members.size() < array->getNumElements())
      members.push_back(constant(array->getElementType()));
    return llvm::ConstantArray::get(array, members);
  }
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (Type *field : record->elements())
      members.push_back(random.oneIn(10) ? Constant::getNullValue(field) : constant(field));
    return llvm::ConstantStruct::get(record, members);
  }
  return elementwise(type, [&](Type *scalar) -> Constant * {
    if (scalar->isIntegerTy())
      return llvm::ConstantInt::get(context, integerBits(scalar->getIntegerBitWidth()));
    if (scalar->isFloatingPointTy())
      return llvm::ConstantFP::get(context, floatValue(scalar->getFltSemantics(), *this));
    return Constant::getNullValue(scalar);
  });
}

} // namespace lanefuzz::programs
