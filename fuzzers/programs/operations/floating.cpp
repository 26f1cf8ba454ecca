#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum Feature;
using enum llvm::Instruction::BinaryOps;
using llvm::ConstantFP;
namespace Intrinsic = llvm::Intrinsic;

Value *withFlags(Writer &w, Value *result) {
  if (!w.has(FastMath) || w.random.oneIn(3))
    return result;
  llvm::FastMathFlags flags;
  bool all = w.random.oneIn(4);
  auto draw = [&] { return all || w.random.oneIn(3); };
  flags.setAllowContract(draw());
  flags.setAllowReassoc(draw());
  flags.setAllowReciprocal(draw());
  flags.setApproxFunc(draw());
  flags.setNoSignedZeros(draw());
  flags.setNoNaNs(draw());
  flags.setNoInfs(draw());
  llvm::cast<llvm::Instruction>(result)->setFastMathFlags(flags);
  return result;
}

/// One of the many spellings of a change of sign, some of which differ at zero.
Value *changeSign(Writer &w, Value *a) {
  Type *type = a->getType();
  switch (w.random.below(8)) {
  case 0:
  case 1:
    return w.ir.CreateFNeg(a);
  case 2:
  case 3:
    return w.ir.CreateUnaryIntrinsic(Intrinsic::fabs, a);
  case 4:
    return w.ir.CreateFNeg(w.ir.CreateUnaryIntrinsic(Intrinsic::fabs, a));
  case 5:
    return w.ir.CreateFSub(ConstantFP::getZero(type, w.random.oneIn(2)), a);
  case 6:
    return w.ir.CreateFMul(a, ConstantFP::get(type, w.random.pick({-1.0, -2.0, 0.5, 2.0, 4.0})));
  default: {
    unsigned width = type->getScalarSizeInBits();
    Type *bits = type->getWithNewType(w.ir.getIntNTy(width));
    auto opcode = w.random.pick({Xor, Or, And});
    llvm::APInt sign = llvm::APInt::getSignMask(width);
    Value *mask = llvm::ConstantInt::get(bits, opcode == And ? ~sign : sign);
    return w.ir.CreateBitCast(w.ir.CreateBinOp(opcode, w.ir.CreateBitCast(a, bits), mask), type);
  }
  }
}

/// An operand, now and then under what AMDGPU folds into a source modifier.
Value *source(Writer &w, Type *type) {
  return w.random.oneIn(5) ? changeSign(w, w.variable(type)) : w.operand(type);
}

Value *sign(Writer &w) { return changeSign(w, w.anyFloat()); }

Value *arithmetic(Writer &w) {
  Value *a = w.anyFloat();
  Value *b = source(w, a->getType());
  if (w.random.oneIn(3))
    std::swap(a, b);
  return withFlags(w, w.ir.CreateBinOp(w.random.pick({FAdd, FAdd, FSub, FMul, FMul}), a, b));
}

Value *divide(Writer &w) {
  Value *a = w.anyFloat();
  Type *type = a->getType();
  if (elementCount(type) > 4)
    return nullptr;
  if (w.random.oneIn(3))
    a = withFlags(w, w.ir.CreateUnaryIntrinsic(Intrinsic::sqrt, a));
  if (w.random.oneIn(3))
    return withFlags(w, w.ir.CreateFDiv(ConstantFP::get(type, w.random.pick({1.0, -1.0})), a));
  return withFlags(w, w.ir.CreateFDiv(a, source(w, type)));
}

Value *multiplyAdd(Writer &w) {
  Value *a = w.anyFloat();
  Type *type = a->getType();
  auto id = w.random.oneIn(5) ? Intrinsic::fmuladd : Intrinsic::fma;
  return withFlags(w, w.ir.CreateIntrinsic(id, {type}, {a, source(w, type), source(w, type)}));
}

/// Narrow operands in a `float` operation, as mixed-precision instructions take them.
Value *mixedPrecision(Writer &w) {
  Value *a = w.anyFloat();
  Type *narrow = a->getType();
  if (narrow->getScalarSizeInBits() != 16)
    return nullptr;
  Type *wide = narrow->getWithNewType(w.ir.getFloatTy());
  auto next = [&] {
    return w.random.oneIn(3) ? source(w, wide) : w.ir.CreateFPExt(source(w, narrow), wide);
  };
  a = w.ir.CreateFPExt(a, wide);
  Value *result = w.random.oneIn(2)
                      ? w.ir.CreateFMA(a, next(), next())
                      : w.ir.CreateBinOp(w.random.pick({FAdd, FMul, FSub}), a, next());
  withFlags(w, result);
  return w.random.oneIn(2) ? w.ir.CreateFPTrunc(result, narrow) : result;
}

Value *round(Writer &w) {
  Value *a = w.anyFloat();
  auto id = w.random.pick({Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc, Intrinsic::rint,
                           Intrinsic::nearbyint, Intrinsic::round, Intrinsic::roundeven,
                           Intrinsic::canonicalize});
  if (id == Intrinsic::nearbyint && w.has(GlobalIsel))
    return nullptr;
  Value *whole = withFlags(w, w.ir.CreateUnaryIntrinsic(id, a));
  return w.random.oneIn(6) ? w.ir.CreateFSub(a, whole) : whole;
}

Value *minMax(Writer &w) {
  Value *a = w.anyFloat();
  Type *type = a->getType();
  bool propagatesNan = w.random.oneIn(3);
  Intrinsic::ID least = propagatesNan ? Intrinsic::minimum : Intrinsic::minnum;
  Intrinsic::ID most = propagatesNan ? Intrinsic::maximum : Intrinsic::maxnum;
  if (w.random.oneIn(5))
    return w.ir.CreateBinaryIntrinsic(
        least, w.ir.CreateBinaryIntrinsic(most, a, ConstantFP::getZero(type)),
        ConstantFP::get(type, 1));
  for (unsigned count = w.random.between(1, 2); count; --count)
    a = withFlags(w, w.ir.CreateBinaryIntrinsic(w.random.pick({least, most}), a, source(w, type)));
  return a;
}

Value *compareAndSelect(Writer &w) {
  Value *a = w.anyFloat();
  Value *b = source(w, a->getType());
  auto predicate = w.random.between(llvm::CmpInst::FCMP_OEQ, llvm::CmpInst::FCMP_UNE);
  Value *condition = withFlags(w, w.ir.CreateFCmp(llvm::CmpInst::Predicate(predicate), a, b));
  auto arm = [&](Value *value) { return w.random.oneIn(4) ? changeSign(w, value) : value; };
  if (w.random.oneIn(2))
    std::swap(a, b);
  return withFlags(w, w.ir.CreateSelect(condition, arm(a), arm(b)));
}

Value *copySign(Writer &w) {
  Value *a = w.anyFloat();
  if (w.random.oneIn(3))
    return w.ir.CreateCopySign(w.program.constant(a->getType()), a);
  Value *b = w.random.oneIn(3) ? w.variable(a->getType()->getWithNewType(w.program.floatType()))
                               : source(w, a->getType());
  if (b->getType() != a->getType() &&
      b->getType()->getScalarSizeInBits() == a->getType()->getScalarSizeInBits())
    b = w.ir.CreateBitCast(b, a->getType());
  b = w.ir.CreateFPCast(b, a->getType());
  return w.random.oneIn(2) ? w.ir.CreateCopySign(a, b) : w.ir.CreateCopySign(b, a);
}

Value *classify(Writer &w) {
  unsigned classes =
      w.random.oneIn(2)
          ? w.random.below(llvm::fcAllFlags)
          : w.random.pick<unsigned>({llvm::fcNan, llvm::fcInf, llvm::fcFinite, llvm::fcZero,
                                     llvm::fcSubnormal, llvm::fcNormal});
  // Whether a computed NaN is quiet is open.
  if (classes & llvm::fcNan)
    classes |= llvm::fcNan;
  return w.ir.createIsFPClass(w.anyFloat(), classes);
}

Value *resize(Writer &w) {
  Value *a = w.anyFloat();
  Type *to = w.program.floatType();
  if (to->getScalarSizeInBits() == a->getType()->getScalarSizeInBits())
    to = to->isFloatTy() ? w.ir.getDoubleTy() : w.ir.getFloatTy();
  return w.ir.CreateFPCast(a, a->getType()->getWithNewType(to));
}

/// Wide conversions are long loops, and NVPTX leaves those of up to 128 bits to a runtime library.
bool converts(Writer &w, Type *integers) {
  unsigned bits = integers->getScalarSizeInBits();
  return bits <= 64 || (!integers->isVectorTy() && (w.program.amdgpu() || bits > 128));
}

Value *fromInteger(Writer &w) {
  Value *a = w.random.oneIn(8) ? w.condition() : w.anyInteger();
  if (!converts(w, a->getType()))
    return nullptr;
  Type *to = a->getType()->getWithNewType(w.program.floatType());
  return w.random.oneIn(2) ? w.ir.CreateSIToFP(a, to) : w.ir.CreateUIToFP(a, to);
}

Value *toInteger(Writer &w) {
  Value *a = w.anyFloat();
  Type *from = a->getType();
  unsigned bits = w.random.oneIn(8) ? 1 : w.program.integerType()->getBitWidth();
  Type *to = from->getWithNewType(w.ir.getIntNTy(bits));
  if (!converts(w, to))
    return nullptr;
  bool isSigned = w.random.oneIn(2);
  if (!w.has(GlobalIsel) && w.random.oneIn(3))
    return w.ir.CreateIntrinsic(isSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
                                {to, from}, {a});
  // A limit that the format cannot hold becomes infinity, which is as good a bound.
  double limit = std::ldexp(1.0, to->getScalarSizeInBits() - isSigned);
  Value *above =
      isSigned ? w.ir.CreateFCmpOGE(
                     a, ConstantFP::get(from, std::max(-limit, from->getScalarType()->isHalfTy()
                                                                   ? -65504.0
                                                                   : -0x1p127)))
               : w.ir.CreateFCmpOGT(a, ConstantFP::get(from, -1));
  Value *fits = w.guard(
      w.ir.CreateAnd(w.guard(above), w.guard(w.ir.CreateFCmpOLT(a, ConstantFP::get(from, limit)))));
  auto opcode = isSigned ? llvm::Instruction::FPToSI : llvm::Instruction::FPToUI;
  if (w.random.oneIn(2))
    return w.ir.CreateCast(opcode, w.guard(w.ir.CreateSelect(fits, a, ConstantFP::getZero(from))),
                           to);
  return w.guard(w.ir.CreateSelect(fits, w.ir.CreateCast(opcode, a, to, names::partial),
                                   w.program.constant(to)));
}

Value *exponent(Writer &w) {
  Value *a = w.anyFloat();
  if (!w.program.amdgpu()) // NVPTX leaves these to libm.
    return nullptr;
  Type *power = a->getType()->getWithNewType(w.ir.getInt32Ty());
  if (!w.random.oneIn(3))
    return w.ir.CreateLdexp(a, w.operand(power));
  Value *pair =
      w.ir.CreateIntrinsic(Intrinsic::frexp, {a->getType(), power}, {a}, {}, names::partial);
  return w.ir.CreateExtractValue(pair, w.has(FastMath) ? w.random.below(2) : 0);
}

Value *approximate(Writer &w) {
  Value *a = w.anyFloat();
  if (a->getType()->getScalarType()->isDoubleTy() || elementCount(a->getType()) > 4)
    return nullptr;
  if (!w.program.amdgpu()) {
    auto id = w.random.pick({Intrinsic::sin, Intrinsic::cos});
    return w.ir.CreateUnaryIntrinsic(id, a, llvm::FastMathFlags::getFast());
  }
  if (w.random.oneIn(5))
    return withFlags(w, w.random.oneIn(2) ? w.ir.CreateFRem(a, source(w, a->getType()))
                                          : w.ir.CreateBinaryIntrinsic(Intrinsic::pow, a,
                                                                       source(w, a->getType())));
  auto id = w.random.pick({Intrinsic::sin, Intrinsic::cos, Intrinsic::exp, Intrinsic::exp2,
                           Intrinsic::exp10, Intrinsic::log, Intrinsic::log2, Intrinsic::log10});
  return withFlags(w, w.ir.CreateUnaryIntrinsic(id, a));
}

constexpr Operation table[] = {
    {arithmetic, 22, Floats},    {sign, 8, Floats},
    {divide, 3, Floats},         {multiplyAdd, 8, Floats},
    {mixedPrecision, 4, Floats}, {round, 5, Floats},
    {minMax, 7, Floats},         {compareAndSelect, 6, Floats},
    {copySign, 4, Floats},       {classify, 2, Floats},
    {resize, 8, Floats},         {fromInteger, 6, Floats},
    {toInteger, 6, Floats},      {exponent, 2, Floats},
    {approximate, 6, FastMath},
};

} // namespace

Operations floatOperations() { return table; }

} // namespace lanefuzz::programs
