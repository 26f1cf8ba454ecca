#include "emulators/arithmetic.h"

#include <llvm/ADT/APSInt.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace lanefuzz::arithmetic {
namespace {

using llvm::APFloat;
using llvm::RoundingMode;

unsigned fractionBits(Format format) {
  constexpr unsigned bits[] = {10, 7, 23, 52};
  return bits[static_cast<size_t>(format)];
}

uint64_t infinity(Format format) { return signBit(format) - (uint64_t{1} << fractionBits(format)); }
uint64_t quietBit(Format format) { return uint64_t{1} << (fractionBits(format) - 1); }

uint64_t input(Format format, uint64_t a, Mode mode) {
  return mode.flushInputs ? flushDenormal(format, a) : truncate(a, width(format));
}

uint64_t output(Format format, uint64_t a, Mode mode) {
  if (isNaN(format, a))
    return a | quietBit(format);
  return mode.flushOutputs ? flushDenormal(format, a) : a;
}

APFloat softInput(Format format, uint64_t a, Mode mode) {
  return {semantics(format), llvm::APInt(width(format), input(format, a, mode))};
}

uint64_t softOutput(Format format, const APFloat &value, Mode mode) {
  return output(format, value.bitcastToAPInt().getZExtValue(), mode);
}

/// Uses the host's arithmetic where it rounds the same way, since APFloat is far slower.
template <class Host, class Soft>
uint64_t compute(Format format, uint64_t a, uint64_t b, uint64_t c, Mode mode, Host host,
                 Soft soft) {
  bool nearest = mode.rounding == RoundingMode::NearestTiesToEven;
  if (nearest && format == Format::F32) {
    auto in = [&](uint64_t x) { return std::bit_cast<float>(uint32_t(input(format, x, mode))); };
    return output(format, std::bit_cast<uint32_t>(host(in(a), in(b), in(c))), mode);
  }
  if (nearest && format == Format::F64) {
    auto in = [&](uint64_t x) { return std::bit_cast<double>(input(format, x, mode)); };
    return output(format, std::bit_cast<uint64_t>(host(in(a), in(b), in(c))), mode);
  }
  APFloat result = softInput(format, a, mode);
  soft(result, softInput(format, b, mode), softInput(format, c, mode));
  return softOutput(format, result, mode);
}

template <class Host>
uint64_t binary(Format format, uint64_t a, uint64_t b, Mode mode, Host host,
                APFloat::opStatus (APFloat::*soft)(const APFloat &, RoundingMode)) {
  return compute(
      format, a, b, 0, mode, [&](auto x, auto y, auto) { return host(x, y); },
      [&](APFloat &x, const APFloat &y, const APFloat &) { (x.*soft)(y, mode.rounding); });
}

/// Orders numbers as their values do, with -0 just under +0.
int64_t rank(Format format, uint64_t a) {
  auto magnitude = static_cast<int64_t>(a & (signBit(format) - 1));
  return a & signBit(format) ? ~magnitude : magnitude;
}

uint64_t extreme(Format format, uint64_t a, uint64_t b, NaNRule rule, Mode mode, bool least) {
  a = input(format, a, mode);
  b = input(format, b, mode);
  for (uint64_t operand : {a, b})
    if (isNaN(format, operand) &&
        (rule == NaNRule::Propagate ||
         (rule == NaNRule::PropagateSignaling && !(operand & quietBit(format)))))
      return output(format, operand, mode);
  if (isNaN(format, a) || isNaN(format, b))
    return output(format, isNaN(format, a) ? b : a, mode);
  return output(format, (rank(format, a) < rank(format, b)) == least ? a : b, mode);
}

__int128 widen(uint64_t a, unsigned bits, bool isSigned) {
  if (isSigned)
    return llvm::SignExtend64(a, bits);
  return truncate(a, bits);
}

} // namespace

const llvm::fltSemantics &semantics(Format format) {
  switch (format) {
  case Format::F16:
    return APFloat::IEEEhalf();
  case Format::BF16:
    return APFloat::BFloat();
  case Format::F32:
    return APFloat::IEEEsingle();
  case Format::F64:
    break;
  }
  return APFloat::IEEEdouble();
}

unsigned width(Format format) {
  return format == Format::F64 ? 64 : format == Format::F32 ? 32 : 16;
}

uint64_t signBit(Format format) { return uint64_t{1} << (width(format) - 1); }

llvm::FPClassTest classify(Format format, uint64_t a) {
  uint64_t magnitude = a & (signBit(format) - 1);
  bool negative = a & signBit(format);
  if (magnitude > infinity(format))
    return a & quietBit(format) ? llvm::fcQNan : llvm::fcSNan;
  if (magnitude == infinity(format))
    return negative ? llvm::fcNegInf : llvm::fcPosInf;
  if (magnitude == 0)
    return negative ? llvm::fcNegZero : llvm::fcPosZero;
  if (!(a & infinity(format)))
    return negative ? llvm::fcNegSubnormal : llvm::fcPosSubnormal;
  return negative ? llvm::fcNegNormal : llvm::fcPosNormal;
}

bool isNaN(Format format, uint64_t a) { return (a & (signBit(format) - 1)) > infinity(format); }

uint64_t flushDenormal(Format format, uint64_t a) {
  return a & infinity(format) ? truncate(a, width(format)) : a & signBit(format);
}

uint64_t add(Format format, uint64_t a, uint64_t b, Mode mode) {
  return binary(format, a, b, mode, std::plus(), &APFloat::add);
}

uint64_t subtract(Format format, uint64_t a, uint64_t b, Mode mode) {
  return binary(format, a, b, mode, std::minus(), &APFloat::subtract);
}

uint64_t multiply(Format format, uint64_t a, uint64_t b, Mode mode) {
  return binary(format, a, b, mode, std::multiplies(), &APFloat::multiply);
}

uint64_t divide(Format format, uint64_t a, uint64_t b, Mode mode) {
  return binary(format, a, b, mode, std::divides(), &APFloat::divide);
}

uint64_t fma(Format format, uint64_t a, uint64_t b, uint64_t c, Mode mode) {
  return compute(
      format, a, b, c, mode, [](auto x, auto y, auto z) { return std::fma(x, y, z); },
      [&](APFloat &x, const APFloat &y, const APFloat &z) {
        x.fusedMultiplyAdd(y, z, mode.rounding);
      });
}

uint64_t sqrt(Format format, uint64_t a, Mode mode) {
  double square = toDouble(format, a, mode);
  double root = std::sqrt(square);
  // A double has over twice the digits of the other formats, so a second rounding is harmless.
  if (format != Format::F64 || !std::isnormal(root) ||
      mode.rounding == RoundingMode::NearestTiesToEven)
    return fromDouble(format, root, mode);
  // Quad precision holds the root's square exactly, which shows the way that the host rounded.
  __float128 error = __float128{root} * root - square;
  bool up = mode.rounding == RoundingMode::TowardPositive;
  return std::bit_cast<uint64_t>(root) + (up && error < 0) - (!up && error > 0);
}

uint64_t roundToIntegral(Format format, uint64_t a, Mode mode) {
  APFloat value = softInput(format, a, mode);
  value.roundToIntegral(mode.rounding);
  return softOutput(format, value, mode);
}

uint64_t ldexp(Format format, uint64_t a, int64_t exponent, Mode mode) {
  auto bounded = static_cast<int>(std::clamp<int64_t>(exponent, -5000, 5000));
  return softOutput(format, llvm::scalbn(softInput(format, a, mode), bounded, mode.rounding), mode);
}

uint64_t saturate(Format format, uint64_t a) {
  if (isNaN(format, a) || a & signBit(format))
    return 0;
  uint64_t one = (infinity(format) >> 1) & infinity(format);
  return std::min(truncate(a, width(format)), one);
}

Frexp frexp(Format format, uint64_t a, Mode mode) {
  APFloat value = softInput(format, a, mode);
  int exponent = 0;
  if (value.isFiniteNonZero())
    value = llvm::frexp(value, exponent, mode.rounding);
  return {softOutput(format, value, mode), exponent};
}

uint64_t minimum(Format format, uint64_t a, uint64_t b, NaNRule rule, Mode mode) {
  return extreme(format, a, b, rule, mode, /*least=*/true);
}

uint64_t maximum(Format format, uint64_t a, uint64_t b, NaNRule rule, Mode mode) {
  return extreme(format, a, b, rule, mode, /*least=*/false);
}

Relation compare(Format format, uint64_t a, uint64_t b, Mode mode) {
  a = input(format, a, mode);
  b = input(format, b, mode);
  if (isNaN(format, a) || isNaN(format, b))
    return Unordered;
  if (a == b || (a | b) == signBit(format))
    return Equal;
  return rank(format, a) < rank(format, b) ? Less : Greater;
}

uint64_t convert(Format to, Format from, uint64_t a, Mode mode) {
  return fromDouble(to, toDouble(from, a, mode), mode);
}

uint64_t integerToFloat(Format to, uint64_t a, unsigned bits, bool isSigned, Mode mode) {
  APFloat value(semantics(to));
  value.convertFromAPInt(llvm::APInt(64, extend(a, bits, isSigned)), isSigned, mode.rounding);
  return softOutput(to, value, mode);
}

uint64_t floatToInteger(Format from, uint64_t a, unsigned bits, bool isSigned, Mode mode) {
  llvm::APSInt result(bits, !isSigned);
  bool exact = false;
  softInput(from, a, mode).convertToInteger(result, mode.rounding, &exact);
  return result.getZExtValue();
}

double toDouble(Format from, uint64_t a, Mode mode) {
  if (from == Format::F64)
    return std::bit_cast<double>(input(from, a, mode));
  if (from == Format::F32)
    return std::bit_cast<float>(static_cast<uint32_t>(input(from, a, mode)));
  return softInput(from, a, mode).convertToDouble();
}

uint64_t fromDouble(Format to, double value, Mode mode) {
  if (to == Format::F64)
    return output(to, std::bit_cast<uint64_t>(value), mode);
  if (to == Format::F32 && mode.rounding == RoundingMode::NearestTiesToEven)
    return output(to, std::bit_cast<uint32_t>(static_cast<float>(value)), mode);
  APFloat result(value);
  bool inexact = false;
  result.convert(semantics(to), mode.rounding, &inexact);
  return softOutput(to, result, mode);
}

uint64_t multiplyHigh(uint64_t a, uint64_t b, unsigned bits, bool isSigned) {
  auto product = static_cast<unsigned __int128>(widen(a, bits, isSigned)) *
                 static_cast<unsigned __int128>(widen(b, bits, isSigned));
  return truncate(product >> bits, bits);
}

uint64_t clampInteger(__int128 value, unsigned bits, bool isSigned) {
  __int128 limit = __int128{1} << (bits - isSigned);
  return truncate(std::clamp<__int128>(value, isSigned ? -limit : 0, limit - 1), bits);
}

uint64_t addSaturating(uint64_t a, uint64_t b, unsigned bits, bool isSigned) {
  return clampInteger(widen(a, bits, isSigned) + widen(b, bits, isSigned), bits, isSigned);
}

uint64_t subtractSaturating(uint64_t a, uint64_t b, unsigned bits, bool isSigned) {
  return clampInteger(widen(a, bits, isSigned) - widen(b, bits, isSigned), bits, isSigned);
}

uint64_t extractField(uint64_t a, unsigned offset, unsigned length, unsigned bits, bool isSigned) {
  auto shifted = static_cast<uint64_t>(widen(a, bits, isSigned) >> std::min(offset, bits));
  return truncate(extend(shifted, std::min(length, bits), isSigned), bits);
}

uint64_t insertField(uint64_t base, uint64_t field, unsigned offset, unsigned length,
                     unsigned bits) {
  if (offset >= bits)
    return truncate(base, bits);
  uint64_t mask = truncate(~uint64_t{0}, length) << offset;
  return truncate((base & ~mask) | (field << offset & mask), bits);
}

uint64_t reverseBits(uint64_t a, unsigned bits) { return llvm::reverseBits(a) >> (64 - bits); }

uint64_t funnelShiftRight(uint64_t high, uint64_t low, unsigned amount, unsigned bits) {
  auto both = static_cast<unsigned __int128>(high) << bits | truncate(low, bits);
  return truncate(both >> amount, bits);
}

uint8_t selectByte(uint64_t bytes, unsigned index, bool spreadSign) {
  auto byte = static_cast<uint8_t>(bytes >> (8 * index));
  return spreadSign ? -(byte >> 7) : byte;
}

uint64_t lookUpBits(uint64_t a, uint64_t b, uint64_t c, uint8_t table, unsigned bits) {
  uint64_t result = 0;
  for (unsigned row = 0; row < 8; ++row)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return truncate(result, bits);
}

} // namespace lanefuzz::arithmetic
