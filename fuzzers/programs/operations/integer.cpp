// Single integer instructions and generic intrinsics.
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum llvm::Instruction::BinaryOps;
using llvm::APInt;
using llvm::ConstantInt;
namespace Intrinsic = llvm::Intrinsic;

unsigned widthOf(Value *value) { return value->getType()->getScalarSizeInBits(); }

Value *arithmetic(Writer &w) {
  Value *a = w.anyInteger();
  Value *b = w.operand(a->getType());
  if (a == b)
    b = w.program.constant(a->getType());
  if (w.random.oneIn(8))
    std::swap(a, b);
  return w.ir.CreateBinOp(w.random.pick({Add, Add, Sub, Mul, And, And, Or, Xor}), a, b);
}

Value *shift(Writer &w) {
  Value *a = w.anyInteger();
  Type *type = a->getType();
  Value *amount = w.random.oneIn(3) ? w.below(type, widthOf(a))
                                    : w.program.constantBetween(type, 0, widthOf(a) - 1);
  if (!llvm::isa<Constant>(amount) && w.random.oneIn(4))
    a = w.program.constant(type);
  if (widthOf(a) == 1)
    return nullptr;
  return w.ir.CreateBinOp(w.random.pick({Shl, LShr, AShr}), a, amount);
}

Value *divide(Writer &w) {
  Value *a = w.anyInteger();
  // Long division is expanded element by element, into a hundred instructions each.
  if (widthOf(a) == 1 || widthOf(a) * elementCount(a->getType()) > 128)
    return nullptr;
  auto opcode = w.random.pick({UDiv, SDiv, URem, SRem});
  if (w.random.oneIn(3))
    return w.ir.CreateBinOp(
        opcode, a, w.safeDivisor(a, w.variable(a->getType()), opcode == SDiv || opcode == SRem));
  return w.ir.CreateBinOp(opcode, a, w.program.elementwise(a->getType(), [&](Type *type) {
    APInt bits = w.program.integerBits(widthOf(a));
    return ConstantInt::get(type, bits.isZero() || bits.isAllOnes() ? APInt(widthOf(a), 1) : bits);
  }));
}

Value *resize(Writer &w) {
  Value *a = w.random.oneIn(6) ? w.condition(w.program.shaped(w.ir.getInt1Ty())) : w.anyInteger();
  unsigned bits = w.program.integerType()->getBitWidth();
  if (bits == widthOf(a))
    bits = bits > 1 && (bits > 32 || w.random.oneIn(2)) ? w.program.widthBelow(bits)
           : bits < 32                                  ? 32
                                                        : 64;
  return w.ir.CreateIntCast(a, a->getType()->getWithNewBitWidth(bits), w.random.oneIn(2));
}

Value *select(Writer &w) {
  Value *a = w.anyValue();
  Type *type = a->getType();
  Value *condition = w.condition(w.random.oneIn(3) ? nullptr : type);
  Value *b = w.operand(type);
  if (a == b || w.random.oneIn(5))
    a = w.program.constant(type);
  return w.random.oneIn(2) ? w.ir.CreateSelect(condition, a, b)
                           : w.ir.CreateSelect(condition, b, a);
}

Value *combineConditions(Writer &w) {
  Value *a = w.condition(w.program.shaped(w.ir.getInt1Ty()));
  Value *b = w.condition(a->getType());
  if (a == b)
    return w.ir.CreateNot(a);
  auto opcode = w.random.pick({And, Or, Xor, Add});
  return (opcode == And || opcode == Or) && w.random.oneIn(3) ? w.ir.CreateLogicalOp(opcode, a, b)
                                                              : w.ir.CreateBinOp(opcode, a, b);
}

Value *countBits(Writer &w) {
  Value *a = w.anyInteger();
  auto id = w.random.pick({Intrinsic::ctlz, Intrinsic::cttz, Intrinsic::abs, Intrinsic::ctpop,
                           Intrinsic::bitreverse, Intrinsic::bswap});
  if (id == Intrinsic::bswap && widthOf(a) % 16 != 0)
    id = Intrinsic::bitreverse;
  if (id != Intrinsic::ctlz && id != Intrinsic::cttz && id != Intrinsic::abs)
    return w.ir.CreateUnaryIntrinsic(id, a);
  if (id == Intrinsic::abs || !w.random.oneIn(3))
    return w.ir.CreateBinaryIntrinsic(id, a, w.ir.getFalse());
  // Zero gives poison, which the select hides.
  Value *zero = w.guard(w.ir.CreateIsNull(a));
  Value *count = w.ir.CreateBinaryIntrinsic(id, a, w.ir.getTrue(), {}, names::partial);
  Value *fallback = w.random.oneIn(2) ? Constant::getAllOnesValue(a->getType())
                                      : w.program.constantBetween(a->getType(), 0, widthOf(a));
  return w.guard(w.ir.CreateSelect(zero, fallback, count));
}

Value *minMaxOrSaturate(Writer &w) {
  Value *a = w.anyInteger();
  auto id = w.random.pick({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax,
                           Intrinsic::sadd_sat, Intrinsic::uadd_sat, Intrinsic::ssub_sat,
                           Intrinsic::usub_sat});
  return w.ir.CreateBinaryIntrinsic(id, a, w.operand(a->getType()));
}

Value *saturatingShift(Writer &w) {
  Value *a = w.anyInteger();
  return w.ir.CreateBinaryIntrinsic(w.random.pick({Intrinsic::sshl_sat, Intrinsic::ushl_sat}), a,
                                    w.below(a->getType(), widthOf(a)));
}

Value *funnelShift(Writer &w) {
  Value *a = w.anyInteger();
  Type *type = a->getType();
  return w.ir.CreateIntrinsic(w.random.pick({Intrinsic::fshl, Intrinsic::fshr}), {type},
                              {a, w.random.oneIn(3) ? a : w.operand(type), w.operand(type)});
}

Value *withOverflow(Writer &w) {
  Value *a = w.anyInteger();
  auto id = w.random.pick({Intrinsic::uadd_with_overflow, Intrinsic::usub_with_overflow,
                           Intrinsic::sadd_with_overflow, Intrinsic::ssub_with_overflow,
                           Intrinsic::umul_with_overflow, Intrinsic::smul_with_overflow});
  if (id == Intrinsic::smul_with_overflow && w.has(Feature::GlobalIsel) && widthOf(a) > 32)
    return nullptr;
  Value *pair = w.ir.CreateBinaryIntrinsic(id, a, w.operand(a->getType()), {}, names::partial);
  if (!w.random.oneIn(4))
    w.add(w.ir.CreateExtractValue(pair, 0));
  Value *carry = w.ir.CreateExtractValue(pair, 1);
  if (w.random.oneIn(2))
    return carry;
  return w.mix(w.operand(a->getType()), w.ir.CreateIntCast(carry, a->getType(), w.random.oneIn(4)));
}

Value *compareThreeWays(Writer &w) {
  if (w.has(Feature::GlobalIsel))
    return nullptr;
  Value *a = w.anyInteger();
  Type *type = a->getType()->getWithNewBitWidth(w.random.pick({8, 16, 32}));
  return w.ir.CreateIntrinsic(w.random.pick({Intrinsic::scmp, Intrinsic::ucmp}),
                              {type, a->getType()}, {a, w.operand(a->getType())});
}

Value *fixedPointMultiply(Writer &w) {
  Value *a = w.anyInteger();
  if (widthOf(a) > 32 || w.has(Feature::GlobalIsel))
    return nullptr;
  // With a scale, the direction of rounding would be open.
  return w.ir.CreateIntrinsic(w.random.pick({Intrinsic::smul_fix_sat, Intrinsic::umul_fix_sat}),
                              {a->getType()}, {a, w.operand(a->getType()), w.ir.getInt32(0)});
}

Value *freeze(Writer &w) { return w.ir.CreateFreeze(w.anyValue()); }

Value *assumeRange(Writer &w) {
  llvm::IntegerType *type = w.program.integerType();
  if (type->getBitWidth() < 8)
    return nullptr;
  unsigned bound = w.random.between(2, 127);
  Value *value = w.below(type, bound);
  w.ir.CreateAssumption(w.guard(w.ir.CreateICmpULT(value, ConstantInt::get(type, bound))));
  return w.mix(value, w.operand(type));
}

Value *readLaneId(Writer &w) {
  return w.role == Role::Entry ? w.mix(w.operand(w.ir.getInt32Ty()), w.laneId()) : nullptr;
}

constexpr Operation table[] = {
    {arithmetic, 30},
    {shift, 14},
    {divide, 3},
    {resize, 14},
    {select, 10},
    {combineConditions, 3},
    {countBits, 5},
    {minMaxOrSaturate, 7},
    {saturatingShift, 1},
    {funnelShift, 4},
    {withOverflow, 4},
    {compareThreeWays, 1},
    {fixedPointMultiply, 1},
    {freeze, 1},
    {assumeRange, 1},
    {readLaneId, 1},
};

} // namespace

Operations integerOperations() { return table; }

} // namespace lanefuzz::programs
