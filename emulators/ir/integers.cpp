#include "emulators/ir/operation.h"

#include <llvm/Support/KnownBits.h>

namespace lanefuzz::ir {
namespace {

using llvm::APInt;
using llvm::Instruction;
using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;

enum Arithmetic { Add, Subtract, Multiply };
constexpr Overflowing unsignedForms[] = {&APInt::uadd_ov, &APInt::usub_ov, &APInt::umul_ov};
constexpr Overflowing signedForms[] = {&APInt::sadd_ov, &APInt::ssub_ov, &APInt::smul_ov};

bool overflows(const Element &e, Overflowing form) {
  bool overflow = !e.exact();
  if (!overflow)
    (void)(e.bits(0).*form)(e.bits(1), overflow);
  return overflow;
}

Datum wrapping(const Element &e) {
  const APInt &a = e.bits(0), &b = e.bits(1);
  APInt result = e.variant() == Add ? a + b : e.variant() == Subtract ? a - b : a * b;
  if (e.exact())
    return Datum::of(std::move(result));
  unsigned sure = std::min(e[0].loose.countr_zero(), e[1].loose.countr_zero());
  return Datum::partly(result, APInt::getBitsSetFrom(result.getBitWidth(), sure));
}

Datum checked(const Element &e) {
  if (auto *flags = llvm::dyn_cast<llvm::OverflowingBinaryOperator>(&e.source()))
    if ((flags->hasNoUnsignedWrap() && overflows(e, unsignedForms[e.variant()])) ||
        (flags->hasNoSignedWrap() && overflows(e, signedForms[e.variant()])))
      return e.poison();
  return wrapping(e);
}

template <const Overflowing *Forms> Datum withOverflow(const Element &e) {
  if (e.field == 0)
    return wrapping(e);
  return e.exact() ? Datum::of(1, overflows(e, Forms[e.variant()])) : e.unknown();
}

bool claimsExact(const Element &e) {
  auto *flags = llvm::dyn_cast<llvm::PossiblyExactOperator>(&e.source());
  return flags && flags->isExact();
}

Datum divide(const Element &e) {
  int opcode = e.variant();
  bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  if (e.bits(1).isZero()) {
    decided(e[1], "a divisor");
    stop(Stop::UndefinedBehaviour, "division by zero");
  }
  APInt least = APInt::getSignedMinValue(e.width);
  if (isSigned && e[1].greatest().isAllOnes() && (least & ~e[0].loose) == e.bits(0))
    stop(e.exact() ? Stop::UndefinedBehaviour : Stop::Undetermined, "signed division overflows");
  if (!e.exact())
    return e[0].poison || claimsExact(e) ? e.poison() : e.unknown();
  APInt quotient, remainder;
  if (isSigned)
    APInt::sdivrem(e.bits(0), e.bits(1), quotient, remainder);
  else
    APInt::udivrem(e.bits(0), e.bits(1), quotient, remainder);
  if (claimsExact(e) && !remainder.isZero())
    return e.poison();
  return Datum::of(opcode == Instruction::SDiv || opcode == Instruction::UDiv ? quotient
                                                                              : remainder);
}

Datum shift(const Element &e) {
  if (e[1].greatest().uge(e.width))
    return e.poison();
  if (!e[1].exact())
    return llvm::cast<llvm::Operator>(e.source()).hasPoisonGeneratingFlags() ? e.poison()
                                                                             : e.unknown();
  unsigned amount = e.number(1);
  if (e.variant() == Instruction::Shl) {
    auto &flags = llvm::cast<llvm::OverflowingBinaryOperator>(e.source());
    if ((flags.hasNoUnsignedWrap() && e[0].greatest().countl_zero() < amount) ||
        (flags.hasNoSignedWrap() && amount &&
         std::max(e[0].greatest().countl_zero(), e.bits(0).countl_one()) <= amount))
      return e.poison();
    return {e.bits(0) << amount, e[0].loose << amount};
  }
  if (claimsExact(e) && e[0].greatest().countr_zero() < amount)
    return e.poison();
  if (e.variant() == Instruction::LShr)
    return {e.bits(0).lshr(amount), e[0].loose.lshr(amount)};
  return {e.bits(0).ashr(amount), e[0].loose.ashr(amount)};
}

Datum bitwiseAnd(const Element &e) {
  APInt ones = e.bits(0) & e.bits(1);
  return {ones, (e[0].greatest() & e[1].greatest()) ^ ones};
}

Datum bitwiseOr(const Element &e) {
  auto *flags = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&e.source());
  if (flags && flags->isDisjoint() && e[0].greatest().intersects(e[1].greatest()))
    return e.poison();
  APInt ones = e.bits(0) | e.bits(1);
  return {ones, (e[0].loose | e[1].loose) & ~ones};
}

Datum truncate(const Element &e) {
  if (auto *flags = llvm::dyn_cast<llvm::TruncInst>(&e.source())) {
    unsigned dropped = e[0].width() - e.width;
    unsigned zeros = e[0].greatest().countl_zero();
    if ((flags->hasNoUnsignedWrap() && zeros < dropped) ||
        (flags->hasNoSignedWrap() && std::max(zeros, e.bits(0).countl_one()) <= dropped))
      return e.poison();
  }
  return {e.bits(0).trunc(e.width), e[0].loose.trunc(e.width)};
}

Datum zeroExtend(const Element &e) {
  if (e.operation.step.instruction().hasNonNeg() && e[0].greatest().isNegative())
    return e.poison();
  return {e.bits(0).zext(e.width), e[0].loose.zext(e.width)};
}

llvm::KnownBits knownBits(const Datum &datum) {
  llvm::KnownBits known(datum.width());
  known.One = datum.bits;
  known.Zero = ~datum.greatest();
  return known;
}

/// Whether the addresses of two pointers compare here as they do in the emitted code.
bool comparable(const Element &e, bool equality) {
  const Heap &heap = e.operation.world.heap;
  if (heap.visible(e[0]).exact() && heap.visible(e[1]).exact())
    return true;
  if (!e.exact())
    return false;
  PointerKind kind = e.operation.world.kindOf(e.typeOf(0));
  bool same = e[0].object == e[1].object;
  if (same && equality)
    return true;
  return (same || equality) && llvm::all_of(e.operands, [&](const Datum *pointer) {
           // An object in Shared or Private space may well be at address 0.
           if (!pointer->object)
             return pointer->bits.isZero() && kind.space == Space::Global && !kind.constant;
           const Object &object = heap[pointer->object];
           uint64_t offset = kind.decode(pointer->bits).offset - object.address.offset;
           // Constants may be merged, and stack slots reused.
           return same ? offset <= object.size
                       : offset < object.size && !(e[0].object && e[1].object && object.hidden);
         });
}

Datum compare(const Element &e) {
  auto &comparison = llvm::cast<llvm::ICmpInst>(e.source());
  bool pointers = e.typeOf(0)->isPointerTy();
  if (pointers &&
      (!comparable(e, comparison.isEquality()) || (e[0].width() > 64 && !comparison.isEquality())))
    return comparison.hasSameSign() ? e.poison() : e.unknown();
  if (comparison.hasSameSign() && (e[0].loose.isNegative() || e[1].loose.isNegative() ||
                                   e.bits(0).isNegative() != e.bits(1).isNegative()))
    return e.poison();
  if (e.exact())
    return Datum::of(1, llvm::ICmpInst::compare(e.bits(0), e.bits(1), comparison.getPredicate()));
  std::optional<bool> holds =
      llvm::ICmpInst::compare(knownBits(e[0]), knownBits(e[1]), comparison.getPredicate());
  return holds ? Datum::of(1, *holds) : e.unknown();
}

Datum funnelShift(const Element &e) {
  if (!e[2].exact())
    return e.unknown();
  unsigned amount = e.bits(2).urem(e.width);
  unsigned low = e.variant() == Instruction::Shl ? e.width - amount : amount;
  return {e.bits(0).concat(e.bits(1)).extractBits(e.width, low),
          e[0].loose.concat(e[1].loose).extractBits(e.width, low)};
}

template <unsigned (APInt::*Count)() const> Datum countZeros(const Element &e) {
  if (e.number(1) && e.bits(0).isZero())
    return e.poison();
  return e.exact() ? Datum::of(e.width, (e.bits(0).*Count)()) : e.unknown();
}

Datum absolute(const Element &e) {
  if (e.number(1) && (e.bits(0).isMinSignedValue() || !e.exact()))
    return e.poison();
  return e.exact() ? Datum::of(e.bits(0).abs()) : e.unknown();
}

template <APInt (APInt::*Shift)(const APInt &) const> Datum saturatingShift(const Element &e) {
  if (e[1].greatest().uge(e.width))
    return e.poison();
  return e.exact() ? Datum::of((e.bits(0).*Shift)(e.bits(1))) : e.unknown();
}

template <APInt (APInt::*Method)(const APInt &) const> APInt binary(const Element &e) {
  return (e.bits(0).*Method)(e.bits(1));
}

/// The first operand if the variant's predicate holds, else the second.
APInt pick(const Element &e) {
  auto predicate = static_cast<llvm::CmpInst::Predicate>(e.variant());
  return e.bits(llvm::ICmpInst::compare(e.bits(0), e.bits(1), predicate) ? 0 : 1);
}

APInt threeWay(const Element &e) {
  auto less = static_cast<llvm::CmpInst::Predicate>(e.variant());
  if (llvm::ICmpInst::compare(e.bits(0), e.bits(1), less))
    return APInt::getAllOnes(e.width);
  return {e.width, e.bits(0) != e.bits(1)};
}

Datum first(const Element &e) { return e[0]; }

} // namespace

llvm::ArrayRef<Meaning> integerMeanings() {
  using E = const Element &;
  using llvm::CmpInst;
  static const Meaning table[] = {
      {"add", checked, Add},
      {"sub", checked, Subtract},
      {"mul", checked, Multiply},
      {"udiv", divide, Instruction::UDiv},
      {"sdiv", divide, Instruction::SDiv},
      {"urem", divide, Instruction::URem},
      {"srem", divide, Instruction::SRem},
      {"shl", shift, Instruction::Shl},
      {"lshr", shift, Instruction::LShr},
      {"ashr", shift, Instruction::AShr},
      {"and", bitwiseAnd},
      {"or", bitwiseOr},
      {"xor", [](E e) { return Datum::partly(e.bits(0) ^ e.bits(1), e[0].loose | e[1].loose); }},
      {"trunc", truncate},
      {"zext", zeroExtend},
      {"sext", [](E e) { return Datum{e.bits(0).sext(e.width), e[0].loose.sext(e.width)}; }},
      {"icmp", compare},
      {"llvm.abs", absolute},
      {"llvm.smin", pick, CmpInst::ICMP_SLT},
      {"llvm.smax", pick, CmpInst::ICMP_SGT},
      {"llvm.umin", pick, CmpInst::ICMP_ULT},
      {"llvm.umax", pick, CmpInst::ICMP_UGT},
      {"llvm.scmp", threeWay, CmpInst::ICMP_SLT},
      {"llvm.ucmp", threeWay, CmpInst::ICMP_ULT},
      {"llvm.fshl", funnelShift, Instruction::Shl},
      {"llvm.fshr", funnelShift, Instruction::LShr},
      {"llvm.ctlz", countZeros<&APInt::countl_zero>},
      {"llvm.cttz", countZeros<&APInt::countr_zero>},
      {"llvm.ctpop", [](E e) { return APInt(e.width, e.bits(0).popcount()); }},
      {"llvm.bswap", [](E e) { return Datum{e.bits(0).byteSwap(), e[0].loose.byteSwap()}; }},
      {"llvm.bitreverse",
       [](E e) { return Datum{e.bits(0).reverseBits(), e[0].loose.reverseBits()}; }},
      {"llvm.uadd.sat", binary<&APInt::uadd_sat>},
      {"llvm.sadd.sat", binary<&APInt::sadd_sat>},
      {"llvm.usub.sat", binary<&APInt::usub_sat>},
      {"llvm.ssub.sat", binary<&APInt::ssub_sat>},
      {"llvm.ushl.sat", saturatingShift<&APInt::ushl_sat>},
      {"llvm.sshl.sat", saturatingShift<&APInt::sshl_sat>},
      {"llvm.uadd.with.overflow", withOverflow<unsignedForms>, Add},
      {"llvm.usub.with.overflow", withOverflow<unsignedForms>, Subtract},
      {"llvm.umul.with.overflow", withOverflow<unsignedForms>, Multiply},
      {"llvm.sadd.with.overflow", withOverflow<signedForms>, Add},
      {"llvm.ssub.with.overflow", withOverflow<signedForms>, Subtract},
      {"llvm.smul.with.overflow", withOverflow<signedForms>, Multiply},
      {"llvm.expect", first},
      {"llvm.expect.with.probability", first},
      {"llvm.arithmetic.fence", first},
      {"llvm.is.constant", [](E e) { return e.unknown(); }},
  };
  return table;
}

} // namespace lanefuzz::ir
