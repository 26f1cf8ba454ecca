#include "emulators/arithmetic.h"
#include "emulators/ir/float_sets.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

namespace lanefuzz::ir {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Doubles = llvm::ArrayRef<double>;

template <APFloat::opStatus (APFloat::*Method)(const APFloat &, Rounding)>
Datum binary(const Element &e) {
  return monotone(e, 2, [](Floats x, Rounding rounding) {
    APFloat result = x[0];
    (result.*Method)(x[1], rounding);
    return result;
  });
}

Datum divide(const Element &e) {
  if (e.rules.approximate)
    return approximately(e, 2, [](Doubles x) { return x[0] / x[1]; });
  return binary<&APFloat::divide>(e);
}

Datum remainder(const Element &e) {
  if (!e.exact() || e.rules.approximate)
    return unknownOrPoison(e);
  return monotone(e, 2, [](Floats x, Rounding) {
    // The host's is exact too, and far quicker when the exponents are far apart.
    if (APFloat::getSizeInBits(x[0].getSemantics()) <= 64)
      return convert(APFloat(std::fmod(toDouble(x[0]), toDouble(x[1]))), x[0].getSemantics());
    APFloat result = x[0];
    result.mod(x[1]);
    return result;
  });
}

Datum squareRoot(const Element &e) {
  if (e.width > 64)
    stop(Stop::Unsupported, "llvm.sqrt.f128");
  if (e.rules.approximate)
    return approximately(e, 1, [](Doubles x) { return std::sqrt(x[0]); });
  using enum arithmetic::Format;
  arithmetic::Format format = e.type->isHalfTy()     ? F16
                              : e.type->isBFloatTy() ? BF16
                              : e.type->isFloatTy()  ? F32
                                                     : F64;
  return monotone(e, 1, [&](Floats x, Rounding rounding) {
    uint64_t root = arithmetic::sqrt(format, x[0].bitcastToAPInt().getZExtValue(), {rounding});
    return APFloat(x[0].getSemantics(), APInt(e.width, root));
  });
}

Datum fused(const Element &e) {
  return monotone(e, 3, [](Floats x, Rounding rounding) {
    APFloat result = x[0];
    result.fusedMultiplyAdd(x[1], x[2], rounding);
    return result;
  });
}

Datum fusedOrNot(const Element &e) {
  FloatRules rules = e.rules;
  // A 16-bit type may be computed in float, with the product left unrounded.
  rules.unrounded = e.width == 16;
  Datum product = combine(e.operation, "fmul", e.type, e.operands.take_front(2), rules);
  return Datum::either(fused(e), combine(e.operation, "fadd", e.type, {&product, &e[2]}, e.rules));
}

enum SignChange { Negate, Clear, Copy };

Datum changeSign(const Element &e) {
  const llvm::fltSemantics &format = e.type->getFltSemantics();
  Datum result = e[0], sign = forgetPayload(e[e.variant() == Copy ? 1 : 0], e.type);
  constrain(result, e.type, e.rules);
  constrain(sign, e.type, e.rules);
  if (result.poison || sign.poison)
    return e.poison();
  // The IR promises to keep a NaN's payload and a denormal here, but PTX does not.
  Corners corners(result, format, e.rules);
  if (corners.values.empty())
    return e.unknown();
  if (corners.values[0].isNaN())
    return anyNaN(format, corners.values[0].isSignaling());
  allowFlush(result, format, e.rules);
  bool loose = e.variant() != Clear && sign.loose.isNegative();
  if (e.rules.flushLosesSign && corners.values.back().isZero())
    loose = true;
  bool negative = e.variant() != Clear && sign.bits.isNegative() == (e.variant() == Copy);
  result.loose.setBitVal(e.width - 1, loose);
  result.bits.setBitVal(e.width - 1, negative && !loose);
  constrain(result, e.type, e.rules);
  return result;
}

template <APFloat (*Pick)(const APFloat &, const APFloat &)> Datum extreme(const Element &e) {
  return monotone(e, 2, [](Floats x, Rounding) { return Pick(x[0], x[1]); });
}

/// `minnum` and `maxnum` have changed over time in what they do with signalling NaNs and with zeros
/// of both signs, so every reading is allowed.
template <APFloat (*Pick)(const APFloat &, const APFloat &)> Datum laxExtreme(const Element &e) {
  bool signals = false, zeros = false;
  Datum result = monotone(e, 2, [&](Floats x, Rounding) {
    signals |= x[0].isSignaling() || x[1].isSignaling();
    zeros |= x[0].isZero() && x[1].isZero() && x[0].isNegative() != x[1].isNegative();
    return Pick(x[0], x[1]);
  });
  if (signals && !result.poison && !result.nan)
    return e.unknown();
  if (zeros)
    constrain(result, e.type, {.noSignedZeros = true});
  return result;
}

Datum roundToIntegral(const Element &e) {
  return monotone(e, 1, [&](Floats x, Rounding) {
    APFloat result = x[0];
    result.roundToIntegral(static_cast<Rounding>(e.variant()));
    return result;
  });
}

Datum resize(const Element &e) {
  return monotone(e, 1, [&](Floats x, Rounding rounding) {
    return convert(x[0], e.type->getFltSemantics(), rounding);
  });
}

/// Between a float and the bits of a half.
Datum convertHalf(const Element &e) {
  llvm::Type *half = llvm::Type::getHalfTy(e.type->getContext());
  bool toHalf = e.type->isIntegerTy();
  Step step = e.operation.step;
  if (!toHalf)
    step.operands[0].type = half;
  Operation operation{e.operation.world, e.operation.lane, step, nullptr};
  Datum result = resize({operation, e.operands, e.rules, toHalf ? half : e.type, e.width});
  result.nan &= !toHalf;
  return result;
}

Datum fromInteger(const Element &e) {
  bool isSigned = e.variant();
  auto *flags = llvm::dyn_cast<llvm::PossiblyNonNegInst>(&e.source());
  if (flags && flags->hasNonNeg() && e[0].greatest().isNegative())
    return e.poison();
  if (!e.exact())
    return e.unknown();
  APFloat result(e.type->getFltSemantics());
  result.convertFromAPInt(e.bits(0), isSigned, e.rules.rounding);
  return Datum::of(result.bitcastToAPInt());
}

enum Overflow { IsPoison, Saturates, IsUnspecified };

template <bool IsSigned, Overflow OnOverflow> Datum toInteger(const Element &e) {
  Corners corners(e[0], e.typeOf(0)->getFltSemantics(), e.rules);
  if (corners.poison)
    return e.poison();
  Datum failure = OnOverflow == IsPoison ? e.poison() : e.unknown();
  auto rounding = static_cast<Rounding>(e.variant());
  if (rounding == Rounding::Dynamic)
    rounding = e.rules.rounding;
  std::optional<Datum> result;
  for (const APFloat &value : corners.values) {
    llvm::APSInt integer(e.width, !IsSigned);
    bool exact = false;
    APFloat::opStatus status = value.convertToInteger(integer, rounding, &exact);
    if (status == APFloat::opInvalidOp && OnOverflow != Saturates)
      return failure;
    result =
        result ? Datum::either(*result, Datum::between(result->bits, integer)) : Datum::of(integer);
  }
  return result.value_or(failure);
}

Datum compare(const Element &e) {
  using llvm::CmpInst;
  const llvm::fltSemantics &format = e.typeOf(0)->getFltSemantics();
  Corners left(e[0], format, e.rules), right(e[1], format, e.rules);
  if (left.poison || right.poison)
    return e.poison();
  // A predicate's number is the set of relations for which it holds.
  constexpr unsigned relations[] = {CmpInst::FCMP_OLT, CmpInst::FCMP_OEQ, CmpInst::FCMP_OGT,
                                    CmpInst::FCMP_UNO};
  unsigned possible = 0;
  for (const APFloat &a : left.values)
    for (const APFloat &b : right.values)
      possible |= relations[a.compare(b)];
  if (!possible)
    possible = CmpInst::FCMP_TRUE;
  if ((possible & CmpInst::FCMP_ONE) == CmpInst::FCMP_ONE)
    possible |= CmpInst::FCMP_OEQ;
  auto *strict = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&e.source());
  unsigned holding = possible & (strict ? strict->getPredicate()
                                        : llvm::cast<llvm::FCmpInst>(e.source()).getPredicate());
  return holding && holding != possible ? e.unknown() : Datum::of(1, holding != 0);
}

Datum isInClass(const Element &e) {
  Corners corners(e[0], e.typeOf(0)->getFltSemantics(), e.rules);
  if (corners.poison)
    return e.poison();
  if (!e[1].exact() || corners.values.empty())
    return e.unknown();
  unsigned possible = 0;
  for (const APFloat &value : corners.values)
    possible |= value.isNaN() && !e[0].exact() ? llvm::fcNan : value.classify();
  // The classes of numbers are in order, so a range covers those between its ends.
  if (!(possible & llvm::fcNan))
    possible = (llvm::bit_floor(possible) << 1) - (possible & -possible);
  unsigned holding = possible & e.number(1);
  return holding && holding != possible ? e.unknown() : Datum::of(1, holding != 0);
}

Datum scale(const Element &e) {
  if (!e[1].exact())
    return unknownOrPoison(e);
  constexpr unsigned enoughBits = 20;
  const APInt &power = e.bits(1);
  int exponent =
      (power.getBitWidth() > enoughBits ? power.truncSSat(enoughBits) : power).getSExtValue();
  return monotone(e, 1,
                  [&](Floats x, Rounding rounding) { return scalbn(x[0], exponent, rounding); });
}

Datum split(const Element &e) {
  Corners corners(e[0], e.typeOf(0)->getFltSemantics(), e.rules);
  if (corners.poison)
    return e.poison();
  if (corners.values.size() != 1)
    return e.unknown();
  int exponent = 0;
  APFloat fraction = frexp(corners.values[0], exponent, toNearest);
  if (e.field == 0)
    return monotone(e, 1, [&](Floats, Rounding) { return fraction; });
  return fraction.isFinite() ? Datum::of(e.width, exponent) : Datum::undefined(e.width);
}

template <double (*Function)(double)> Datum transcendental(const Element &e) {
  return approximately(e, 1, [](Doubles x) { return Function(x[0]); });
}

/// Hardware bounds the absolute error of these, which near a zero says nothing of the digits.
double awayFromZero(double result) { return std::abs(result) < 0.125 ? NAN : result; }
template <double (*Function)(double)> double logarithm(double x) {
  return awayFromZero(Function(x));
}
template <double (*Function)(double)> double periodic(double x) {
  // Hardware takes the angle in turns, and rounding that quotient costs in proportion to it.
  double result = Function(x);
  return std::abs(x) > 4 * std::abs(result) ? NAN : awayFromZero(result);
}
/// An error in the operand grows with it.
template <double (*Function)(double)> double exponential(double x) {
  return std::abs(x) > 2 ? NAN : Function(x);
}

constexpr int mode(Rounding rounding) { return static_cast<int>(rounding); }

} // namespace

llvm::ArrayRef<Meaning> floatMeanings() {
  using enum llvm::RoundingMode;
  static const Meaning table[] = {
      {"fadd", binary<&APFloat::add>},
      {"fsub", binary<&APFloat::subtract>},
      {"fmul", binary<&APFloat::multiply>},
      {"fdiv", divide},
      {"frem", remainder},
      {"fneg", changeSign, Negate},
      {"fcmp", compare},
      {"fpext", resize},
      {"fptrunc", resize},
      {"llvm.fptrunc.round", resize},
      {"llvm.convert.from.fp16", convertHalf},
      {"llvm.convert.to.fp16", convertHalf},
      {"uitofp", fromInteger, false},
      {"sitofp", fromInteger, true},
      {"fptoui", toInteger<false, IsPoison>, mode(TowardZero)},
      {"fptosi", toInteger<true, IsPoison>, mode(TowardZero)},
      {"llvm.fptoui.sat", toInteger<false, Saturates>, mode(TowardZero)},
      {"llvm.fptosi.sat", toInteger<true, Saturates>, mode(TowardZero)},
      {"llvm.lrint", toInteger<true, IsUnspecified>, mode(NearestTiesToEven)},
      {"llvm.llrint", toInteger<true, IsUnspecified>, mode(NearestTiesToEven)},
      {"llvm.lround", toInteger<true, IsUnspecified>, mode(NearestTiesToAway)},
      {"llvm.llround", toInteger<true, IsUnspecified>, mode(NearestTiesToAway)},
      {"llvm.nvvm.f2i", toInteger<true, IsUnspecified>, mode(Dynamic)},
      {"llvm.nvvm.f2ui", toInteger<false, IsUnspecified>, mode(Dynamic)},
      {"llvm.fabs", changeSign, Clear},
      {"llvm.copysign", changeSign, Copy},
      {"llvm.canonicalize", resize},
      {"llvm.sqrt", squareRoot},
      {"llvm.fma", fused},
      {"llvm.fmuladd", fusedOrNot},
      {"llvm.minnum", laxExtreme<llvm::minimumnum>},
      {"llvm.maxnum", laxExtreme<llvm::maximumnum>},
      {"llvm.minimum", extreme<llvm::minimum>},
      {"llvm.maximum", extreme<llvm::maximum>},
      {"llvm.minimumnum", extreme<llvm::minimumnum>},
      {"llvm.maximumnum", extreme<llvm::maximumnum>},
      {"llvm.floor", roundToIntegral, mode(TowardNegative)},
      {"llvm.ceil", roundToIntegral, mode(TowardPositive)},
      {"llvm.trunc", roundToIntegral, mode(TowardZero)},
      {"llvm.round", roundToIntegral, mode(NearestTiesToAway)},
      {"llvm.roundeven", roundToIntegral, mode(NearestTiesToEven)},
      {"llvm.rint", roundToIntegral, mode(NearestTiesToEven)},
      {"llvm.nearbyint", roundToIntegral, mode(NearestTiesToEven)},
      {"llvm.is.fpclass", isInClass},
      {"llvm.ldexp", scale},
      {"llvm.frexp", split},
      {"llvm.sin", transcendental<periodic<std::sin>>},
      {"llvm.cos", transcendental<periodic<std::cos>>},
      {"llvm.exp", transcendental<exponential<std::exp>>},
      {"llvm.exp2", transcendental<std::exp2>},
      {"llvm.exp10", transcendental<exponential<::exp10>>},
      {"llvm.log", transcendental<logarithm<std::log>>},
      {"llvm.log2", transcendental<logarithm<std::log2>>},
      {"llvm.log10", transcendental<logarithm<std::log10>>},
      {"llvm.tan", unknownOrPoison},
      {"llvm.tanh", unknownOrPoison},
      {"llvm.pow", unknownOrPoison},
      {"llvm.powi", unknownOrPoison},
  };
  return table;
}

} // namespace lanefuzz::ir
