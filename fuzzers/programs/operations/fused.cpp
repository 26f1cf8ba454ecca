// Shapes that match one instruction only in an exact spelling, which random operations seldom give.
#include "fuzzers/programs/operations.h"

#include <llvm/IR/MDBuilder.h>

namespace lanefuzz::programs {
namespace {

using enum Feature;
using enum llvm::Instruction::BinaryOps;
using llvm::ConstantFP;
namespace Intrinsic = llvm::Intrinsic;

Value *invertedLogic(Writer &w) {
  Value *a = w.anyInteger();
  Value *b = w.variable(a->getType());
  auto opcode = w.random.pick({And, Or, Xor, Xor});
  return w.random.oneIn(2) ? w.ir.CreateNot(w.ir.CreateBinOp(opcode, a, b))
                           : w.ir.CreateBinOp(opcode, a, w.ir.CreateNot(b));
}

/// A function of three inputs whose inner results are used more than once.
Value *sharedLogic(Writer &w) {
  Type *type = w.ir.getIntNTy(w.random.pick({32, 32, 32, 16}));
  llvm::SmallVector<Value *> nodes{w.input(type), w.variable(type), w.input(type)};
  for (unsigned count = w.random.between(4, 7); count; --count) {
    // Each node uses the last, so that there is one root.
    Value *other = w.random.pick(llvm::ArrayRef(nodes).drop_back());
    if (w.random.oneIn(4) && !llvm::isa<Constant>(other))
      other = w.ir.CreateNot(other);
    nodes.push_back(w.ir.CreateBinOp(w.random.pick({And, Or, Xor}), nodes.back(), other));
  }
  return nodes.back();
}

/// Horner's rule, as a maths library writes it.
Value *polynomial(Writer &w) {
  Value *x = w.random.oneIn(2) ? w.variable(w.ir.getFloatTy()) : w.anyFloat();
  Type *type = x->getType();
  auto coefficient = [&]() -> Value * {
    return w.random.oneIn(4) ? w.program.constant(type)
                             : ConstantFP::get(type, double(w.random.between(1, 400)) / 64);
  };
  Value *sum = coefficient();
  for (unsigned degree = w.random.between(1, 3); degree; --degree)
    sum = w.random.oneIn(2) ? w.ir.CreateFMA(sum, x, coefficient())
                            : w.ir.CreateFMA(x, sum, coefficient());
  return sum;
}

/// What an output modifier does: a result scaled by a power of two, then clamped.
Value *scaleAndClamp(Writer &w) {
  Value *a = w.anyFloat();
  Type *type = a->getType();
  llvm::FastMathFlags flags;
  flags.setNoSignedZeros(w.has(FastMath));
  Value *result = w.ir.CreateBinOp(w.random.pick({FAdd, FMul}), a, w.operand(type));
  if (w.random.oneIn(2))
    result =
        w.ir.CreateFMulFMF(result, ConstantFP::get(type, w.random.pick({0.5, 2.0, 4.0})), flags);
  return w.ir.CreateMinNum(w.ir.CreateMaxNum(result, ConstantFP::getZero(type)),
                           ConstantFP::get(type, 1));
}

Value *byteToFloat(Writer &w) {
  Value *word = w.ir.CreateLShr(w.variable(w.ir.getInt32Ty()), 8 * w.random.below(4));
  return w.ir.CreateUIToFP(w.ir.CreateAnd(word, 0xff), w.program.floatType());
}

Value *distance(Writer &w) {
  Value *a = w.anyInteger();
  Value *b = w.operand(a->getType());
  Value *result =
      w.random.oneIn(2)
          ? w.ir.CreateBinaryIntrinsic(Intrinsic::abs, w.ir.CreateSub(a, b), w.ir.getFalse())
          : w.ir.CreateSub(w.ir.CreateBinaryIntrinsic(Intrinsic::umax, a, b),
                           w.ir.CreateBinaryIntrinsic(Intrinsic::umin, a, b));
  return w.random.oneIn(2) ? w.ir.CreateAdd(result, w.operand(a->getType())) : result;
}

Value *median(Writer &w) {
  Value *a = w.has(Floats) && w.random.oneIn(2) ? w.anyFloat() : w.anyInteger();
  Type *type = a->getType();
  auto [least, most] = isFloat(type)       ? std::pair(Intrinsic::minnum, Intrinsic::maxnum)
                       : w.random.oneIn(2) ? std::pair(Intrinsic::smin, Intrinsic::smax)
                                           : std::pair(Intrinsic::umin, Intrinsic::umax);
  if (w.random.oneIn(2))
    std::swap(least, most);
  llvm::FastMathFlags flags;
  flags.setNoNaNs(w.has(FastMath));
  auto pick = [&](Intrinsic::ID id, Value *x, Value *y) {
    return w.random.oneIn(2) ? w.ir.CreateBinaryIntrinsic(id, x, y, flags)
                             : w.ir.CreateBinaryIntrinsic(id, y, x, flags);
  };
  Value *b = w.operand(type);
  Value *low = pick(least, a, b);
  Value *high = pick(most, a, b);
  return pick(most, low, pick(least, high, w.operand(type)));
}

/// Two halves of words in one word.
Value *packHalves(Writer &w) {
  Type *pair = llvm::FixedVectorType::get(w.ir.getInt16Ty(), 2);
  Value *packed = w.program.constant(pair);
  for (unsigned index = 0; index < 2; ++index) {
    Value *word = w.variable(w.ir.getInt32Ty());
    if (w.random.oneIn(2))
      word = w.ir.CreateLShr(word, 16);
    if (!w.random.oneIn(6))
      packed = w.ir.CreateInsertElement(packed, w.ir.CreateTrunc(word, w.ir.getInt16Ty()), index);
  }
  return w.random.oneIn(2) ? packed : w.ir.CreateBitCast(packed, w.ir.getInt32Ty());
}

/// An element of a vector that is too long for a chain of selects.
Value *indexLongVector(Writer &w) {
  Type *element = w.ir.getIntNTy(w.random.pick({16, 32, 32, 64}));
  unsigned count = element->isIntegerTy(32) ? w.random.pick({9, 12, 16, 32}) : 16;
  if (w.has(GlobalIsel) || !w.has(OddVectors))
    count = llvm::bit_ceil(count);
  Value *vector = w.program.constant(llvm::FixedVectorType::get(element, count));
  auto index = [&] {
    unsigned offset = w.random.below(3);
    Value *low = w.below(w.ir.getInt32Ty(), count - offset);
    return offset ? w.guard(w.ir.CreateAdd(low, w.ir.getInt32(offset))) : low;
  };
  Value *value = w.variable(element);
  vector = w.ir.CreateInsertElement(vector, value, w.random.oneIn(3) ? w.ir.getInt32(1) : index());
  return w.ir.CreateExtractElement(vector, index());
}

/// The fraction of a number as OpenCL defines it, which stays below 1.
Value *fraction(Writer &w) {
  Value *a = w.anyFloat();
  Type *type = a->getType();
  llvm::APFloat belowOne(type->getScalarType()->getFltSemantics(), 1);
  belowOne.next(/*nextDown=*/true);
  Value *rest = w.ir.CreateFSub(a, w.ir.CreateUnaryIntrinsic(Intrinsic::floor, a));
  rest = w.ir.CreateMinNum(rest, ConstantFP::get(type, belowOne));
  return w.ir.CreateSelect(w.ir.CreateFCmpUNO(a, ConstantFP::getZero(type)), a, rest);
}

/// A division or root that may be a few units in the last place off.
Value *inexact(Writer &w) {
  Type *type = w.program.shaped(w.ir.getFloatTy());
  if (elementCount(type) > 4)
    return nullptr;
  auto relax = [&](Value *value) {
    auto *instruction = llvm::cast<llvm::Instruction>(value);
    instruction->setMetadata(
        llvm::LLVMContext::MD_fpmath,
        llvm::MDBuilder(w.program.context).createFPMath(w.random.pick({1.0F, 2.5F, 3.0F})));
    instruction->setHasAllowContract(!w.random.oneIn(3));
    instruction->setHasAllowReciprocal(w.random.oneIn(4));
    return value;
  };
  Value *divisor = w.variable(type);
  if (w.random.oneIn(2))
    divisor = relax(w.ir.CreateUnaryIntrinsic(Intrinsic::sqrt, divisor));
  Value *dividend =
      w.random.oneIn(2) ? ConstantFP::get(type, w.random.pick({1, -1})) : w.operand(type);
  return relax(w.ir.CreateFDiv(dividend, divisor));
}

Value *halfDotProduct(Writer &w) {
  llvm::IRBuilderBase::FastMathFlagGuard restore(w.ir);
  Type *wide = w.ir.getFloatTy();
  Type *pair = llvm::FixedVectorType::get(w.ir.getHalfTy(), 2);
  Value *a = w.variable(pair), *b = w.variable(pair), *sum = w.operand(wide);
  w.ir.getFastMathFlags().setAllowContract();
  for (unsigned index : {1, 0}) {
    Value *left = w.ir.CreateFPExt(w.ir.CreateExtractElement(a, index), wide);
    Value *right = w.ir.CreateFPExt(w.ir.CreateExtractElement(b, index), wide);
    sum = w.ir.CreateFAdd(w.ir.CreateFMul(left, right), sum);
  }
  return sum;
}

constexpr Operation table[] = {
    {invertedLogic, 3},
    {sharedLogic, 3},
    {polynomial, 6, Floats},
    {scaleAndClamp, 2, Floats},
    {byteToFloat, 1, Floats},
    {distance, 2},
    {median, 2},
    {packHalves, 3, Vectors},
    {indexLongVector, 1, Vectors},
    {fraction, 1, Floats},
    {inexact, 8, FastMath},
    {halfDotProduct, 3, FastMath},
};

} // namespace

Operations fusedOperations() { return table; }

} // namespace lanefuzz::programs
