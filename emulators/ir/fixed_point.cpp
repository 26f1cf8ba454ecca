// Fixed-point products and quotients, which may round either way.

#include "emulators/ir/operation.h"

namespace lanefuzz::ir {
namespace {

using llvm::APInt;

enum Form { Signed = 1, Saturating = 2, Divides = 4 };

Datum fixedPoint(const Element &e) {
  bool isSigned = e.variant() & Signed;
  if (!e.exact()) {
    if (e.variant() == Saturating || e.variant() == (Saturating | Signed))
      return e.unknown();
    stop(Stop::Undetermined, "a fixed-point operand is not determined");
  }
  // Wide enough that every step is exact and can be read as signed.
  unsigned wide = 2 * e.width + 2, scale = e.number(2);
  auto widen = [&](const APInt &value) { return isSigned ? value.sext(wide) : value.zext(wide); };
  APInt a = widen(e.bits(0)), b = widen(e.bits(1)), one = APInt::getOneBitSet(wide, scale);
  APInt dividend = a * (e.variant() & Divides ? one : b), divisor = e.variant() & Divides ? b : one;
  if (divisor.isZero())
    stop(Stop::UndefinedBehaviour, "division by zero");
  auto rounded = [&](APInt::Rounding direction) {
    APInt value = llvm::APIntOps::RoundingSDiv(dividend, divisor, direction);
    APInt clamped = isSigned ? value.truncSSat(e.width) : value.truncUSat(e.width);
    if (!(e.variant() & Saturating) && widen(clamped) != value)
      stop(Stop::UndefinedBehaviour, "a fixed-point result overflows");
    return Datum::of(clamped);
  };
  return Datum::either(rounded(APInt::Rounding::DOWN), rounded(APInt::Rounding::UP));
}

} // namespace

llvm::ArrayRef<Meaning> fixedPointMeanings() {
  static const Meaning table[] = {
      {"llvm.umul.fix", fixedPoint, 0},
      {"llvm.smul.fix", fixedPoint, Signed},
      {"llvm.umul.fix.sat", fixedPoint, Saturating},
      {"llvm.smul.fix.sat", fixedPoint, Signed | Saturating},
      {"llvm.udiv.fix", fixedPoint, Divides},
      {"llvm.sdiv.fix", fixedPoint, Divides | Signed},
      {"llvm.udiv.fix.sat", fixedPoint, Divides | Saturating},
      {"llvm.sdiv.fix.sat", fixedPoint, Divides | Signed | Saturating},
  };
  return table;
}

} // namespace lanefuzz::ir
