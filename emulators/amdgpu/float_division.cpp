#include "emulators/amdgpu/operation.h"

#include <cmath>

namespace lanefuzz::amdgpu {
namespace {

using namespace arithmetic;

int precision(Format format) { return llvm::APFloat::semanticsPrecision(semantics(format)); }
int bias(Format format) { return llvm::APFloat::semanticsMaxExponent(semantics(format)); }

/// The biased exponent field.
int exponent(Format format, uint64_t a) {
  return truncate(a, width(format) - 1) >> (precision(format) - 1);
}

/// The power of two by which a division near the ends of the range is scaled.
int scaleOf(Format format) { return format == Format::F32 ? 64 : 128; }

/// 2 / pi, times 2 to the `bits`, by Machin's formula.
llvm::APInt twoOverPi(unsigned bits) {
  unsigned working = bits + 64, total = 2 * working + 8;
  auto arctangentOfInverse = [&](uint64_t x) {
    llvm::APInt sum(total, 0), power = llvm::APInt::getOneBitSet(total, working).udiv(x);
    for (uint64_t n = 1; !power.isZero(); n += 2, power = power.udiv(x * x))
      sum += n % 4 == 1 ? power.udiv(n) : -power.udiv(n);
    return sum;
  };
  llvm::APInt pi = 16 * arctangentOfInverse(5) - 4 * arctangentOfInverse(239);
  return llvm::APInt::getOneBitSet(total, working + bits + 1).udiv(pi);
}

} // namespace

// `a` is one of the denominator `b` and the numerator `c`. The flag says that only one of them is
// scaled, so that v_div_fmas must scale the quotient back.
uint64_t divideScale(Lane &l) {
  Format format = l.format();
  long double denominator = toDouble(format, l.b), numerator = toDouble(format, l.c);
  auto isTiny = [&](long double value) {
    return value != 0 && std::abs(value) < std::ldexp(1.0L, 1 - bias(format));
  };
  auto scaled = [&](int direction) { return ldexp(format, l.a, direction * scaleOf(format)); };
  auto scaledIf = [&](uint64_t which, int direction) {
    l.flag = true;
    return l.a == which ? scaled(direction) : l.a;
  };
  l.flag = false;
  if (numerator == 0 || denominator == 0)
    return fromDouble(format, NAN);
  if (exponent(format, l.c) - exponent(format, l.b) >= (format == Format::F32 ? 96 : 768))
    return scaledIf(l.b, 1);
  if (isTiny(denominator))
    return scaled(1);
  // The manuals print a scale upwards for the first case, which would overflow the denominator.
  if (isTiny(1 / denominator))
    return isTiny(numerator / denominator) ? scaledIf(l.b, -1) : scaled(-1);
  if (isTiny(numerator / denominator))
    return scaledIf(l.c, 1);
  return exponent(format, l.c) <= (format == Format::F32 ? 23 : 53) ? scaled(1) : l.a;
}

uint64_t divideFma(Lane &l) {
  Format format = l.format();
  if (!l.flag)
    return fma(format, l.a, l.b, l.c, {l.mode.rounding, false, l.mode.flushOutputs});
  // Rounding to odd in a wider format lets the scaled result be rounded only once.
  const llvm::fltSemantics &wide = llvm::APFloat::IEEEquad();
  bool inexact = false;
  auto widen = [&](uint64_t bits) {
    llvm::APFloat value(semantics(format), llvm::APInt(width(format), bits));
    value.convert(wide, llvm::RoundingMode::TowardZero, &inexact);
    return value;
  };
  llvm::APFloat sum = widen(l.a);
  if (sum.fusedMultiplyAdd(widen(l.b), widen(l.c), llvm::RoundingMode::TowardZero) &
      llvm::APFloat::opInexact)
    sum = llvm::APFloat(wide, sum.bitcastToAPInt() | 1);
  int scale = exponent(format, l.c) > bias(format) ? scaleOf(format) : -scaleOf(format);
  sum = llvm::scalbn(sum, scale, l.mode.rounding);
  sum.convert(semantics(format), l.mode.rounding, &inexact);
  uint64_t result = sum.bitcastToAPInt().getZExtValue();
  return l.mode.flushOutputs ? flushDenormal(format, result) : result;
}

// `a` is the quotient of the numerator `c` and the denominator `b`, wrong for special operands.
uint64_t divideFixup(Lane &l) {
  Format format = l.format();
  double denominator = toDouble(format, l.b, l.mode), numerator = toDouble(format, l.c, l.mode);
  auto isSpecial = [](double value) { return value == 0 || !std::isfinite(value); };
  if (isSpecial(denominator) || isSpecial(numerator))
    return fromDouble(format, numerator / denominator);
  double magnitude = std::abs(toDouble(format, l.a, l.mode));
  if (exponent(format, l.c) - exponent(format, l.b) < 1 - bias(format) - precision(format))
    magnitude = 0;
  else if (std::isnan(magnitude))
    magnitude = INFINITY;
  return fromDouble(format, magnitude, l.mode) | ((l.b ^ l.c) & signBit(format));
}

uint64_t trigPreop(Lane &l) {
  constexpr int tableBits = 1201, sliceBits = 53, padding = 3000;
  static const llvm::APInt table = twoOverPi(tableBits).zext(tableBits + 2 * padding) << padding;
  int power = exponent(Format::F64, l.a);
  int skipped = l.b % 32 * sliceBits + std::max(0, power - 1077);
  uint64_t slice =
      table.extractBitsAsZExtValue(sliceBits, padding + tableBits - skipped - sliceBits);
  return ldexp(Format::F64, integerToFloat(Format::F64, slice, 64, false),
               (power >= 1968 ? 128 : 0) - sliceBits - skipped, {llvm::RoundingMode::TowardZero});
}

} // namespace lanefuzz::amdgpu
