#include "emulators/ir/float_sets.h"

#include <cmath>

namespace lanefuzz::ir {
namespace {

using llvm::APFloat;
using llvm::APInt;

unsigned quietBit(const llvm::fltSemantics &format) {
  return APFloat::semanticsPrecision(format) - 2;
}

APInt magnitude(APInt bits) {
  bits.clearSignBit();
  return bits;
}

/// The smallest Datum that holds some results and all numbers between them.
class Hull {
public:
  explicit Hull(const llvm::fltSemantics &format) : format(format) {}

  void add(const APFloat &value) {
    if (value.isNaN()) {
      nan = true;
      return;
    }
    infinite |= value.isInfinity();
    APInt size = magnitude(value.bitcastToAPInt());
    bool first = !positive && !negative;
    (value.isNegative() ? negative : positive) = true;
    if (first || size.ult(low))
      low = size;
    if (first || size.ugt(high))
      high = size;
  }

  Datum finish(const FloatRules &rules, bool maySignal) {
    unsigned width = APFloat::getSizeInBits(format);
    if ((nan && rules.noNaNs) || (infinite && rules.noInfinities))
      return Datum::poisoned(width);
    if (nan)
      return positive || negative ? Datum::unknown(width) : anyNaN(format, maySignal);
    bool eitherSign = positive && negative;
    // Hardware may flush before it rounds, so the least normal number is not safe either.
    bool flushed = rules.mayFlush && !high.isZero() &&
                   low.ule(APInt::getOneBitSet(width, quietBit(format) + 1));
    if (eitherSign || flushed)
      low.clearAllBits();
    Datum result = Datum::between(low, high);
    if (eitherSign || (low.isZero() && rules.noSignedZeros) || (flushed && rules.flushLosesSign))
      result.loose.setSignBit();
    else if (negative)
      result.bits.setSignBit();
    return result;
  }

private:
  const llvm::fltSemantics &format;
  APInt low, high;
  bool positive = false, negative = false, nan = false, infinite = false;
};

/// Sums and products of a few such numbers are exact in any order.
bool isTame(const APFloat &value) {
  if (APFloat::semanticsPrecision(value.getSemantics()) < 24)
    return false;
  double quarters = toDouble(value) * 4;
  return std::abs(quarters) <= 128 && quarters == std::trunc(quarters);
}

/// Whether products and reciprocals of such numbers stay normal.
bool isComfortable(const APFloat &value) {
  int reach = std::min<int>(APFloat::semanticsMaxExponent(value.getSemantics()), 127) / 2 - 1;
  return value.isNormal() && std::abs(ilogb(value)) <= reach;
}

} // namespace

Datum unknownOrPoison(const Element &e) {
  return e.rules.noNaNs || e.rules.noInfinities ? e.poison() : e.unknown();
}

APFloat convert(APFloat value, const llvm::fltSemantics &format, Rounding rounding) {
  bool inexact = false;
  value.convert(format, rounding, &inexact);
  return value;
}

double toDouble(const APFloat &value) {
  return convert(value, APFloat::IEEEdouble()).convertToDouble();
}

Corners::Corners(const Datum &datum, const llvm::fltSemantics &format, const FloatRules &rules) {
  if (datum.exact()) {
    values.emplace_back(format, datum.bits);
  } else {
    APFloat least(format, magnitude(datum.bits)), greatest(format, magnitude(datum.greatest()));
    if (datum.nan || least.isNaN())
      values.push_back(datum.bits[quietBit(format)] ? APFloat::getQNaN(format)
                                                    : APFloat::getSNaN(format));
    else if (!greatest.isNaN())
      for (const APFloat &end : {least, greatest}) {
        if (!datum.bits.isNegative())
          values.push_back(end);
        if (datum.greatest().isNegative())
          values.push_back(-end);
      }
  }
  poison = values.empty() && (rules.noNaNs || rules.noInfinities);
  bool addZero[2] = {false, false};
  for (const APFloat &value : values) {
    poison |= (rules.noNaNs && value.isNaN()) || (rules.noInfinities && value.isInfinity());
    bool flushed = rules.mayFlush && value.isDenormal();
    addZero[value.isNegative()] |= flushed;
    addZero[!value.isNegative()] |=
        (flushed && rules.flushLosesSign) || (rules.noSignedZeros && (flushed || value.isZero()));
  }
  for (bool negative : {false, true})
    if (addZero[negative])
      values.push_back(APFloat::getZero(format, negative));
}

Datum anyNaN(const llvm::fltSemantics &format, bool maySignal) {
  APInt fixed = (maySignal ? APFloat::getInf(format) : APFloat::getQNaN(format)).bitcastToAPInt();
  return {.bits = fixed, .loose = ~fixed, .nan = true};
}

Datum forgetPayload(const Datum &datum, llvm::Type *type) {
  if (!type->isFloatingPointTy() || datum.poison)
    return datum;
  const llvm::fltSemantics &format = type->getFltSemantics();
  APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  if (magnitude(datum.greatest()).ule(infinity))
    return datum;
  Datum nan = anyNaN(format, !datum.bits[quietBit(format)]);
  nan.undef = datum.undef;
  return datum.nan || magnitude(datum.bits).ugt(infinity) ? nan : Datum::either(datum, nan);
}

Datum monotone(const Element &e, unsigned count,
               llvm::function_ref<APFloat(Floats, Rounding)> operation) {
  llvm::SmallVector<Corners, 3> corners;
  unsigned combinations = 1;
  for (unsigned index = 0; index < count; ++index) {
    corners.emplace_back(e[index], e.typeOf(index)->getFltSemantics(), e.rules);
    if (corners.back().poison)
      return e.poison();
    combinations *= corners.back().values.size();
  }
  if (combinations == 0)
    return unknownOrPoison(e);

  Hull hull(e.type->getFltSemantics());
  bool maySignal = false;
  llvm::SmallVector<APFloat, 3> point;
  for (unsigned combination = 0; combination < combinations; ++combination) {
    point.clear();
    for (unsigned rest = combination; const Corners &each : corners) {
      point.push_back(each.values[rest % each.values.size()]);
      rest /= each.values.size();
      maySignal |= point.back().isSignaling();
    }
    APFloat result = operation(point, e.rules.rounding);
    if (e.rules.reassociates && !(isTame(result) && llvm::all_of(point, isTame)))
      return unknownOrPoison(e);
    hull.add(result);
    if (e.rules.unrounded) {
      APFloat up = operation(point, Rounding::TowardPositive);
      APFloat down = operation(point, Rounding::TowardNegative);
      if (up != down) {
        hull.add(up);
        hull.add(down);
      }
    }
  }
  return hull.finish(e.rules, maySignal);
}

Datum approximately(const Element &e, unsigned count,
                    llvm::function_ref<double(llvm::ArrayRef<double>)> function) {
  llvm::SmallVector<double, 2> operands;
  for (unsigned index = 0; index < count; ++index) {
    APFloat operand(e.typeOf(index)->getFltSemantics(), e.bits(index));
    if (!e[index].exact() || !isComfortable(operand))
      return unknownOrPoison(e);
    operands.push_back(toDouble(operand));
  }
  const llvm::fltSemantics &format = e.type->getFltSemantics();
  APFloat result = convert(APFloat(function(operands)), format);
  if (!isComfortable(result) || e.rules.reassociates)
    return unknownOrPoison(e);
  // Far wider than any stated error: the aim is to catch a wrong operand or scale.
  constexpr int trustedBits = 10, leastSlackBits = 3;
  int slackBits = static_cast<int>(APFloat::semanticsPrecision(format)) - trustedBits;
  APInt slack = APInt::getOneBitSet(e.width, std::max(slackBits, leastSlackBits));
  return Datum::between(result.bitcastToAPInt() - slack, result.bitcastToAPInt() + slack);
}

void allowFlush(Datum &datum, const llvm::fltSemantics &format, const FloatRules &rules) {
  if (!rules.mayFlush || magnitude(datum.greatest()).isZero() ||
      magnitude(datum.bits).getActiveBits() > quietBit(format) + 1)
    return;
  datum.loose |= rules.flushLosesSign ? datum.bits : magnitude(datum.bits);
  if (rules.noSignedZeros)
    datum.loose.setSignBit();
  datum.bits &= ~datum.loose;
}

void constrain(Datum &datum, llvm::Type *type, const FloatRules &rules) {
  if (!(rules.noNaNs || rules.noInfinities || rules.noSignedZeros) || !type->isFloatingPointTy())
    return;
  if (Corners(datum, type->getFltSemantics(), rules).poison) {
    datum = Datum::poisoned(datum.width());
  } else if (rules.noSignedZeros && magnitude(datum.bits).isZero()) {
    datum.bits.clearSignBit();
    datum.loose.setSignBit();
  }
}

} // namespace lanefuzz::ir
