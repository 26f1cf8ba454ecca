#include "emulators/ptx/elementwise.h"
#include "emulators/ptx/float_result.h"

#include <cmath>

namespace lanefuzz::ptx {
namespace {

using namespace arithmetic;
using In = const Inputs &;

uint64_t finish(In x, uint64_t result) { return finishFloat(x.instruction, x.format, result); }
uint64_t one(Format format) { return fromDouble(format, 1); }
uint64_t flushed(In x) { return x.mode.flushInputs ? flushDenormal(x.format, x.a) : x.a; }

template <uint64_t (*operation)(Format, uint64_t, uint64_t, Mode)> uint64_t binary(In x) {
  return finish(x, operation(x.format, x.a, x.b, x.mode));
}

uint64_t fused(In x) { return finish(x, fma(x.format, x.a, x.b, x.c, x.mode)); }
uint64_t reciprocal(In x) { return finish(x, divide(x.format, one(x.format), x.a, x.mode)); }
uint64_t squareRoot(In x) { return finish(x, sqrt(x.format, x.a, x.mode)); }

template <uint64_t Inputs::*source> uint64_t fusedNegating(In x) {
  Inputs negated = x;
  negated.*source ^= signBit(x.format);
  return fused(negated);
}

/// Mixed precision: the first `narrowSources` are converted to the result's format.
template <Compute compute, unsigned narrowSources> uint64_t widened(In x) {
  Inputs wide = x;
  wide.format = x.instruction.resultType.format;
  wide.a = convert(wide.format, x.format, x.a);
  if (narrowSources > 1)
    wide.b = convert(wide.format, x.format, x.b);
  return compute(wide);
}

/// It multiplies by the reciprocal, which is 0 where it would be denormal.
uint64_t divideApproximately(In x) {
  if (std::abs(toDouble(x.format, x.b)) > 0x1p126)
    return finish(x, multiply(x.format, x.a, x.b & signBit(x.format), x.mode));
  return binary<divide>(x);
}

/// The nearest result is within every error bound that the ISA states.
template <double (*function)(double)> uint64_t approximate(In x) {
  return finish(x, fromDouble(x.format, function(toDouble(x.format, x.a, x.mode)), x.mode));
}

double inverseRoot(double a) { return 1 / std::sqrt(a); }

template <uint64_t (*pick)(Format, uint64_t, uint64_t, NaNRule, Mode), bool ofThree = false>
uint64_t extreme(In x) {
  uint64_t sign = signBit(x.format);
  uint64_t kept = x.instruction.has(Abs) ? ~sign : ~uint64_t{0};
  NaNRule rule = x.instruction.has(PropagateNaN) ? NaNRule::Propagate : NaNRule::Ignore;
  uint64_t result = pick(x.format, x.a & kept, x.b & kept, rule, x.mode);
  if (ofThree)
    result = pick(x.format, result, x.c & kept, rule, x.mode);
  if (x.instruction.has(XorSign))
    result = (result & ~sign) | ((x.a ^ x.b) & sign);
  return finish(x, result);
}

bool holds(In x) { return x.instruction.relations & compare(x.format, x.a, x.b, x.mode); }

uint64_t set(In x) {
  const Type &result = x.instruction.resultType;
  return !holds(x) ? 0 : result.kind == Type::Float ? one(result.format) : ~uint64_t{0};
}

template <unsigned classes> uint64_t test(In x) { return (classify(x.format, x.a) & classes) != 0; }

/// Without `.ftz`, these instructions touch only the sign.
uint64_t trackSign(Compute compute, In x, In undefined) {
  return x.instruction.has(Ftz) ? ~uint64_t{0} : track::bitwise(compute, x, undefined);
}

constexpr unsigned real = Type::Float;
constexpr unsigned rounded = Rounding | Ftz;
constexpr unsigned mixed = SecondType | Rounding | Sat;
constexpr unsigned extremes = Ftz | PropagateNaN | Abs;

// clang-format off
constexpr Definition rows[] = {
    {"add", real, rounded | Sat, "TTT", binary<add>},
    {"sub", real, rounded | Sat, "TTT", binary<subtract>},
    {"mul", real, rounded | Sat, "TTT", binary<multiply>},
    {"fma", real, rounded | Sat | Relu, "TTTT", fused},
    {"add", real, mixed, "FTF", widened<binary<add>, 1>},
    {"sub", real, mixed, "FTF", widened<binary<subtract>, 1>},
    {"fma", real, mixed, "FTTF", widened<fused, 2>},
    {"mad", real, rounded | Sat, "TTTT", fused},
    // What `contract` makes of a * b - c and c - a * b.
    {"fma.minus", real, 0, "TTTT", fusedNegating<&Inputs::c>},
    {"fma.from", real, 0, "TTTT", fusedNegating<&Inputs::a>},
    {"div", real, rounded, "TTT", binary<divide>},
    {"rcp", real, rounded, "TT", reciprocal},
    {"sqrt", real, rounded, "TT", squareRoot},
    {"min", real, extremes | XorSign, "TTT", extreme<minimum>},
    {"max", real, extremes | XorSign, "TTT", extreme<maximum>},
    {"min", real, extremes, "TTTT", extreme<minimum, true>},
    {"max", real, extremes, "TTTT", extreme<maximum, true>},
    {"neg", real, Ftz, "TT", [](In x) { return flushed(x) ^ signBit(x.format); }, trackSign},
    {"abs", real, Ftz, "TT", [](In x) { return flushed(x) & ~signBit(x.format); }, trackSign},
    {"copysign", real, 0, "TTT", [](In x) { return x.b ^ ((x.a ^ x.b) & signBit(x.format)); }, trackSign},

    {"div.full", real, Ftz, "TTT", binary<divide>},
    {"div.approx", real, Ftz, "TTT", divideApproximately},
    {"rcp.approx", real, Ftz, "TT", reciprocal},
    {"sqrt.approx", real, Ftz, "TT", squareRoot},
    {"rsqrt.approx", real, Ftz, "TT", approximate<inverseRoot>},
    {"sin.approx", real, Ftz, "TT", approximate<std::sin>},
    {"cos.approx", real, Ftz, "TT", approximate<std::cos>},
    {"tanh.approx", real, 0, "TT", approximate<std::tanh>},
    {"lg2.approx", real, Ftz, "TT", approximate<std::log2>},
    {"ex2.approx", real, Ftz, "TT", approximate<std::exp2>},

    {"setp", real, Comparison | Ftz, "PTT", [](In x) -> uint64_t { return holds(x); }},
    {"set", real, SecondType | Comparison | Ftz, "FTT", set},
    {"testp.finite", real, 0, "PT", test<llvm::fcFinite>},
    {"testp.infinite", real, 0, "PT", test<llvm::fcInf>},
    {"testp.number", real, 0, "PT", test<llvm::fcFinite | llvm::fcInf>},
    {"testp.notanumber", real, 0, "PT", test<llvm::fcNan>},
    {"testp.normal", real, 0, "PT", test<llvm::fcNormal | llvm::fcZero>},
    {"testp.subnormal", real, 0, "PT", test<llvm::fcSubnormal>},
};
// clang-format on

} // namespace

llvm::ArrayRef<Definition> floatInstructions() { return rows; }

} // namespace lanefuzz::ptx
