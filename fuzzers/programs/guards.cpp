#include "fuzzers/programs/writer.h"

namespace lanefuzz::programs {

using llvm::APInt;
using llvm::ConstantInt;
namespace Intrinsic = llvm::Intrinsic;

Value *Writer::guard(Value *value) {
  if (llvm::isa<llvm::Instruction>(value))
    value->setName(names::guard);
  return value;
}

Value *Writer::below(Type *type, uint64_t bound) {
  unsigned width = type->getScalarSizeInBits();
  if (width < 64 && bound >= uint64_t{1} << width)
    return variable(type);
  if (bound == 1)
    return Constant::getNullValue(type);
  Value *value = variable(type);
  auto number = [&](uint64_t n) { return ConstantInt::get(type, n); };
  unsigned bits = llvm::Log2_64(bound);
  switch (random.below(8)) {
  case 0:
    return guard(ir.CreateURem(value, number(bound)));
  case 1:
    return guard(ir.CreateBinaryIntrinsic(Intrinsic::umin, value, number(bound - 1)));
  case 2:
    return guard(ir.CreateLShr(value, number(width - bits)));
  case 3:
    return guard(ir.CreateSelect(guard(ir.CreateICmpULT(value, number(bound))), value,
                                 number(random.below(bound))));
  default:
    return guard(ir.CreateAnd(value, number((uint64_t{1} << bits) - 1)));
  }
}

Value *Writer::narrow(Type *type, unsigned bits, bool isSigned) {
  unsigned width = type->getScalarSizeInBits();
  bool usual = bits == 1 || (bits >= 8 && llvm::isPowerOf2_32(bits));
  if ((usual || has(Feature::OddWidths)) && !random.oneIn(4))
    return guard(ir.CreateIntCast(variable(type->getWithNewBitWidth(bits)), type, isSigned));
  Value *value = variable(type);
  Value *spare = ConstantInt::get(type, width - bits);
  if (isSigned)
    return guard(ir.CreateAShr(random.oneIn(2) ? value : ir.CreateShl(value, spare), spare));
  if (random.oneIn(3))
    return guard(ir.CreateLShr(value, spare));
  return guard(ir.CreateAnd(value, ConstantInt::get(type, APInt::getLowBitsSet(width, bits))));
}

Value *Writer::safeDivisor(Value *dividend, Value *divisor, bool isSigned) {
  Type *type = divisor->getType();
  Value *one = ConstantInt::get(type, 1);
  if (!isSigned && random.oneIn(2))
    return guard(random.oneIn(2) ? ir.CreateOr(divisor, one)
                                 : ir.CreateBinaryIntrinsic(Intrinsic::umax, divisor, one));
  Value *bad = guard(ir.CreateICmpEQ(divisor, Constant::getNullValue(type)));
  if (isSigned) {
    Value *overflows = guard(ir.CreateICmpEQ(divisor, Constant::getAllOnesValue(type)));
    Value *least = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    if (random.oneIn(2))
      overflows = guard(ir.CreateAnd(overflows, guard(ir.CreateICmpEQ(dividend, least))));
    bad = guard(ir.CreateOr(bad, overflows));
  }
  return guard(ir.CreateSelect(bad, one, divisor));
}

} // namespace lanefuzz::programs
