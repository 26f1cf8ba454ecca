#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/FloatingPointMode.h>

#include <cstdint>

/// The arithmetic that GPUs have in common, on raw bits. An operand's bits above its width are
/// ignored and a result's are zero. A NaN result is quiet; its sign and payload mean nothing.
namespace lanefuzz::arithmetic {

enum class Format : uint8_t { F16, BF16, F32, F64 };

struct Mode {
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  /// Flushing turns a denormal into the zero of its sign. Outputs are flushed after rounding.
  bool flushInputs = false;
  bool flushOutputs = false;
};

const llvm::fltSemantics &semantics(Format format);
unsigned width(Format format);
uint64_t signBit(Format format);
/// Exactly one class bit. The bits are in the order of `llvm.is.fpclass` and `v_cmp_class`.
llvm::FPClassTest classify(Format format, uint64_t a);
bool isNaN(Format format, uint64_t a);
uint64_t flushDenormal(Format format, uint64_t a);

uint64_t add(Format format, uint64_t a, uint64_t b, Mode mode = {});
uint64_t subtract(Format format, uint64_t a, uint64_t b, Mode mode = {});
uint64_t multiply(Format format, uint64_t a, uint64_t b, Mode mode = {});
uint64_t divide(Format format, uint64_t a, uint64_t b, Mode mode = {});
/// a * b + c, rounded once.
uint64_t fma(Format format, uint64_t a, uint64_t b, uint64_t c, Mode mode = {});
uint64_t sqrt(Format format, uint64_t a, Mode mode = {});
uint64_t roundToIntegral(Format format, uint64_t a, Mode mode = {});
uint64_t ldexp(Format format, uint64_t a, int64_t exponent, Mode mode = {});
/// Clamps to [+0, 1]; a NaN gives +0.
uint64_t saturate(Format format, uint64_t a);

struct Frexp {
  /// Of magnitude in [0.5, 1). A zero, infinity or NaN is itself, with exponent 0.
  uint64_t fraction;
  int exponent;
};
Frexp frexp(Format format, uint64_t a, Mode mode = {});

/// Which single NaN operand makes a minimum or maximum NaN; any other is passed over.
enum class NaNRule : uint8_t { Ignore, PropagateSignaling, Propagate };
/// -0 is less than +0.
uint64_t minimum(Format format, uint64_t a, uint64_t b, NaNRule rule, Mode mode = {});
uint64_t maximum(Format format, uint64_t a, uint64_t b, NaNRule rule, Mode mode = {});

/// One bit each, so that a predicate is a mask, numbered as `v_cmp_*_f32` numbers its opcodes.
enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
Relation compare(Format format, uint64_t a, uint64_t b, Mode mode = {});

uint64_t convert(Format to, Format from, uint64_t a, Mode mode = {});
uint64_t integerToFloat(Format to, uint64_t a, unsigned bits, bool isSigned, Mode mode = {});
/// Rounds as `mode` says, so a C cast needs TowardZero. Saturates; a NaN gives 0.
uint64_t floatToInteger(Format from, uint64_t a, unsigned bits, bool isSigned, Mode mode);
/// For approximate operations, which the host's libm computes.
double toDouble(Format from, uint64_t a, Mode mode = {});
uint64_t fromDouble(Format to, double value, Mode mode = {});

/// The low `bits` bits (0 to 64).
inline uint64_t truncate(uint64_t a, unsigned bits) {
  return bits >= 64 ? a : a & ((uint64_t{1} << bits) - 1);
}
/// From `bits` bits (0 to 64) to all 64.
inline uint64_t extend(uint64_t a, unsigned bits, bool isSigned) {
  return isSigned ? llvm::SignExtend64(a, bits) : truncate(a, bits);
}

uint64_t multiplyHigh(uint64_t a, uint64_t b, unsigned bits, bool isSigned);
uint64_t addSaturating(uint64_t a, uint64_t b, unsigned bits, bool isSigned);
uint64_t subtractSaturating(uint64_t a, uint64_t b, unsigned bits, bool isSigned);
/// The value of a `bits`-wide integer that is nearest to `value`.
uint64_t clampInteger(__int128 value, unsigned bits, bool isSigned);
/// A field that runs past the top bit ends there. Offset and length may be of any size.
uint64_t extractField(uint64_t a, unsigned offset, unsigned length, unsigned bits, bool isSigned);
uint64_t insertField(uint64_t base, uint64_t field, unsigned offset, unsigned length,
                     unsigned bits);
uint64_t reverseBits(uint64_t a, unsigned bits);
/// The low half of high:low >> amount, where `amount` is from 0 to `bits`.
uint64_t funnelShiftRight(uint64_t high, uint64_t low, unsigned amount, unsigned bits);
/// Byte `index` (0 to 7) of `bytes`, or eight copies of that byte's top bit.
uint8_t selectByte(uint64_t bytes, unsigned index, bool spreadSign = false);
/// Each result bit is bit 4a + 2b + c of `table`, as in `lop3` and `v_bitop3`.
uint64_t lookUpBits(uint64_t a, uint64_t b, uint64_t c, uint8_t table, unsigned bits);

} // namespace lanefuzz::arithmetic
