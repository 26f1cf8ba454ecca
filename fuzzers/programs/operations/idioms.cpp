// Shapes of several integer instructions that back ends fuse into one.
#include "fuzzers/programs/operations.h"

namespace lanefuzz::programs {
namespace {

using enum llvm::Instruction::BinaryOps;
using llvm::APInt;
using llvm::ConstantInt;
namespace Intrinsic = llvm::Intrinsic;

/// An integer type of at least 8 bits.
Type *roomyType(Writer &w) {
  Type *type = w.program.integerType();
  return w.program.shaped(type->getIntegerBitWidth() < 8 || w.random.oneIn(3) ? w.ir.getInt32Ty()
                                                                              : type);
}

/// A width that hardware has a cheaper instruction for, or one next to it.
unsigned narrowWidth(Writer &w, Type *type) {
  unsigned bits =
      w.random.pick({8, 8, 16, 16, 16, 24, 24, 32, 32}) + w.random.pick({0, 0, 0, 0, -1, 1});
  return bits < type->getScalarSizeInBits() ? bits : type->getScalarSizeInBits() / 2;
}

Value *logicTree(Writer &w) {
  Value *first = w.anyInteger();
  llvm::SmallVector<Value *> nodes{first, w.variable(first->getType()),
                                   w.operand(first->getType())};
  for (unsigned count = w.random.between(2, 6); count; --count) {
    Value *left = w.random.oneIn(4) ? w.random.pick(nodes) : nodes.back();
    Value *right = w.random.pick(nodes);
    nodes.push_back(left == right ? w.ir.CreateNot(left)
                                  : w.ir.CreateBinOp(w.random.pick({And, Or, Xor}), left, right));
    w.add(nodes.back());
  }
  return nodes.back();
}

Value *narrowArithmetic(Writer &w) {
  Type *type = roomyType(w);
  unsigned bits = narrowWidth(w, type);
  bool isSigned = w.random.oneIn(2);
  Value *a = w.narrow(type, bits, isSigned);
  Value *b =
      w.random.oneIn(4) ? w.operand(type) : w.narrow(type, bits, isSigned ^ w.random.oneIn(5));
  Value *result = w.ir.CreateBinOp(w.random.pick({Mul, Mul, Mul, Add, Sub, Xor, Or, And}), a, b);
  if (w.random.oneIn(3))
    return w.ir.CreateBinOp(w.random.pick({LShr, AShr}), result,
                            ConstantInt::get(type, w.random.pick({1U, bits})));
  return w.random.oneIn(2) ? w.mix(result, w.operand(type)) : result;
}

Value *narrowDivision(Writer &w) {
  Type *type = roomyType(w);
  if (type->getPrimitiveSizeInBits() > 128)
    type = type->getScalarType();
  unsigned bits = narrowWidth(w, type);
  bool isSigned = w.random.oneIn(2);
  auto opcode = w.random.pick({UDiv, SDiv, URem, SRem});
  // An extended dividend is never the least integer, so only zero is left to rule out.
  Value *a = w.narrow(type, bits, isSigned);
  Value *b = w.narrow(type, bits, isSigned ^ w.random.oneIn(6));
  return w.ir.CreateBinOp(
      opcode, a, w.guard(w.ir.CreateOr(b, ConstantInt::get(type, w.random.pick({1, 1, 2})))));
}

Value *withPoisonFlags(Writer &w) {
  Type *type = roomyType(w);
  unsigned width = type->getScalarSizeInBits();
  unsigned bits = std::min(narrowWidth(w, type), width / 2);
  bool isSigned = w.random.oneIn(2);
  Value *a = w.narrow(type, bits, isSigned);
  Value *amount = ConstantInt::get(type, w.random.between(bits, width - bits));
  auto shifted = [&] { return w.guard(w.ir.CreateShl(w.variable(type), amount)); };
  switch (w.random.below(6)) {
  case 0:
    return w.ir.CreateAdd(a, w.narrow(type, bits, isSigned), "", !isSigned, true);
  case 1:
    return w.ir.CreateMul(a, w.narrow(type, bits, isSigned), "", !isSigned, isSigned);
  case 2:
    return w.ir.CreateShl(a, amount, "", !isSigned, isSigned);
  case 3:
    return isSigned ? w.ir.CreateNSWSub(a, w.narrow(type, bits, true))
                    : w.ir.CreateOr(shifted(), a, "", /*IsDisjoint=*/true);
  case 4:
    return w.mix(a, isSigned ? w.ir.CreateAShr(shifted(), amount, "", /*isExact=*/true)
                             : w.ir.CreateLShr(shifted(), amount, "", /*isExact=*/true));
  default:
    if (!isSigned && width < 64)
      return w.ir.CreateZExt(a, type->getWithNewBitWidth(64), "", /*IsNonNeg=*/true);
    return w.ir.CreateTrunc(
        a, type->getWithNewBitWidth(std::min(width - 1, std::max(llvm::bit_ceil(bits), 8U))), "",
        !isSigned, isSigned);
  }
}

/// Part of a word, moved to the bottom and extended either way.
Value *field(Writer &w, Value *word, unsigned at, unsigned bits, bool isSigned) {
  Type *type = word->getType();
  if (at)
    word = w.ir.CreateBinOp(w.random.pick({LShr, LShr, AShr}), word, ConstantInt::get(type, at));
  if (!isSigned && w.random.oneIn(2))
    return w.ir.CreateAnd(
        word, ConstantInt::get(type, APInt::getLowBitsSet(type->getScalarSizeInBits(), bits)));
  return w.ir.CreateIntCast(w.ir.CreateTrunc(word, type->getWithNewBitWidth(bits)), type, isSigned);
}

Value *packBytes(Writer &w) {
  Type *type = w.ir.getIntNTy(w.random.pick({16, 32, 32, 32, 64}));
  unsigned width = type->getIntegerBitWidth();
  unsigned bits = width == 16 || w.random.percent(60) ? 8 : width / 2;
  Value *sources[] = {w.variable(type), w.variable(type)};
  Value *packed = nullptr;
  for (unsigned at = 0; at < width; at += bits) {
    if (packed && w.random.oneIn(width / 8 + 1))
      continue;
    Value *piece = field(w, w.random.pick(sources), w.random.below(width / bits) * bits, bits,
                         w.random.oneIn(8));
    if (at)
      piece = w.ir.CreateShl(piece, at);
    packed = packed ? w.ir.CreateBinOp(w.random.pick({Or, Or, Or, Or, Or, Add, Xor}), packed, piece)
                    : piece;
  }
  return packed;
}

Value *dotProduct(Writer &w) {
  Type *type = w.ir.getInt32Ty();
  unsigned bits = w.random.pick({8, 8, 16});
  bool isSigned = w.random.oneIn(2);
  Value *words[] = {w.variable(type), w.variable(type)};
  Value *sum = w.operand(type);
  for (unsigned at = 0; at < 32 && (at < 16 || !w.random.oneIn(5)); at += bits) {
    auto factor = [&](Value *word) {
      return field(w, word, w.random.oneIn(8) ? w.random.below(32 / bits) * bits : at, bits,
                   isSigned ^ w.random.oneIn(12));
    };
    sum = w.ir.CreateAdd(w.ir.CreateMul(factor(words[0]), factor(words[1])), sum);
  }
  return sum;
}

/// An operation on the low part of a word, whose result goes back into a whole word.
Value *throughNarrowType(Writer &w) {
  Type *type = roomyType(w);
  unsigned bits = w.program.widthBelow(type->getScalarSizeInBits());
  Type *small = type->getWithNewBitWidth(bits);
  Value *part = w.ir.CreateTrunc(w.variable(type), small);
  auto opcode = w.random.pick({Shl, LShr, AShr, AShr, Add, Sub, Mul, And});
  part = w.ir.CreateBinOp(opcode, part,
                          llvm::Instruction::isShift(opcode)
                              ? w.program.constantBetween(small, 0, bits - 1)
                              : w.operand(small));
  return w.ir.CreateBinOp(w.random.pick({Add, Sub, And, Or, Xor, Mul}), w.operand(type),
                          w.ir.CreateIntCast(part, type, w.random.oneIn(2)));
}

Value *bitField(Writer &w) {
  Type *type = roomyType(w);
  unsigned width = type->getScalarSizeInBits();
  auto amount = [&]() -> Value * {
    return w.random.oneIn(3) ? w.below(type, width) : w.program.constantBetween(type, 1, width - 1);
  };
  Value *word = w.variable(type);
  if (w.random.oneIn(2))
    return w.ir.CreateBinOp(w.random.pick({LShr, AShr}), w.ir.CreateShl(word, amount()), amount());
  Value *mask =
      w.random.oneIn(3)
          ? w.ir.CreateAdd(w.ir.CreateShl(ConstantInt::get(type, 1), w.below(type, width)),
                           Constant::getAllOnesValue(type))
          : ConstantInt::get(type, APInt::getLowBitsSet(width, w.random.between(1, width - 1))
                                       .shl(w.random.oneIn(3) ? w.random.below(width) : 0));
  Value *bits =
      w.ir.CreateAnd(w.ir.CreateBinOp(w.random.pick({LShr, AShr, Shl}), word, amount()), mask);
  if (w.random.oneIn(2))
    return bits;
  return w.ir.CreateOr(bits, w.ir.CreateAnd(w.variable(type), w.ir.CreateNot(mask)));
}

Value *clamp(Writer &w) {
  Type *type = roomyType(w);
  unsigned width = type->getScalarSizeInBits();
  unsigned bits = w.program.widthBelow(width);
  bool toSigned = w.random.oneIn(2);
  Value *low = ConstantInt::get(type, toSigned ? APInt::getSignedMinValue(bits).sext(width)
                                               : APInt(width, 0));
  Value *high = ConstantInt::get(type, APInt::getLowBitsSet(width, bits - toSigned));
  if (w.random.oneIn(2)) {
    low = w.operand(type);
    high = w.operand(type);
  }
  auto limit = [&](Value *value, bool upper) {
    Intrinsic::ID id = w.random.oneIn(5) ? (upper ? Intrinsic::umin : Intrinsic::umax)
                                         : (upper ? Intrinsic::smin : Intrinsic::smax);
    return w.ir.CreateBinaryIntrinsic(id, value, upper ? high : low);
  };
  bool upperFirst = w.random.oneIn(2);
  Value *result = limit(limit(w.variable(type), upperFirst), !upperFirst);
  return w.random.oneIn(2) ? w.ir.CreateTrunc(result, type->getWithNewBitWidth(bits)) : result;
}

/// A select between values that its comparison also reads: minimum, distance, saturation.
Value *compareAndSelect(Writer &w) {
  Value *a = w.anyInteger();
  Value *b = w.operand(a->getType());
  auto arm = [&]() -> Value * {
    Value *first = w.random.pick({a, b});
    if (w.random.oneIn(2))
      return w.random.oneIn(4) ? w.program.constant(a->getType()) : first;
    return w.ir.CreateBinOp(w.random.pick({Sub, Sub, Add, Xor}), first, first == a ? b : a);
  };
  auto predicate = w.random.between(llvm::CmpInst::ICMP_EQ, llvm::CmpInst::ICMP_SLE);
  return w.ir.CreateSelect(w.ir.CreateICmp(llvm::CmpInst::Predicate(predicate), a, b), arm(),
                           arm());
}

constexpr Operation table[] = {
    {logicTree, 6}, {narrowArithmetic, 6}, {narrowDivision, 3},    {withPoisonFlags, 4},
    {packBytes, 3}, {dotProduct, 1},       {throughNarrowType, 6}, {bitField, 5},
    {clamp, 3},     {compareAndSelect, 4}, {repeatLast, 1},
};

} // namespace

Value *repeatLast(Writer &w) {
  auto *step = w.pool.empty() ? nullptr : llvm::cast<llvm::Instruction>(w.pool.back());
  if (!step || !step->getType()->isIntegerTy() || step->getType()->getIntegerBitWidth() > 64 ||
      step->hasPoisonGeneratingFlags() || step->getName().starts_with(names::guard) ||
      !(llvm::isa<llvm::IntrinsicInst>(step) || step->isBitwiseLogicOp() ||
        step->getOpcode() == Mul) ||
      step->mayReadOrWriteMemory())
    return nullptr;
  Value *last = step;
  for (unsigned count = w.random.oneIn(4) ? 40 : w.random.between(2, 8); count; --count) {
    llvm::Instruction *copy = step->clone();
    for (llvm::Use &use : copy->operands())
      if (use->getType() == step->getType() && !llvm::isa<Constant>(use) &&
          !use->getName().starts_with(names::guard))
        use.set(last);
    last = w.ir.Insert(copy);
  }
  return useSomeBits(w, last);
}

Value *useSomeBits(Writer &w, Value *value) {
  unsigned width = value->getType()->getIntegerBitWidth();
  if (width == 1 || w.random.oneIn(3))
    return value;
  if (w.random.oneIn(2))
    return w.ir.CreateBinOp(w.random.pick({And, And, Or}), value,
                            w.program.constant(value->getType()));
  return w.ir.CreateBinOp(w.random.pick({Shl, LShr, AShr}), value,
                          w.ir.getIntN(width, w.program.widthBelow(width)));
}

Operations idiomOperations() { return table; }

} // namespace lanefuzz::programs
