#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/operation.h"
#include "emulators/amdgpu/wave.h"

#include <cmath>
#include <numbers>

namespace lanefuzz::amdgpu {
namespace {

using namespace arithmetic;
using enum llvm::RoundingMode;
using enum Format;
using Bits = uint64_t;

Mode rounded(const Lane &l, llvm::RoundingMode rounding) {
  return {rounding, l.mode.flushInputs, l.mode.flushOutputs};
}

/// For instructions that take no denormals whatever the mode.
Mode flushing(const Lane &l) { return {l.mode.rounding, true, true}; }

double real(const Lane &l, Bits value) { return toDouble(l.format(), value, l.mode); }

/// The hardware is accurate to about one step; this gives the nearest value.
template <class Function> Bits approximate(const Lane &l, Function function) {
  Mode mode = l.format() == F32 ? Mode{NearestTiesToEven, true, true} : l.mode;
  return fromDouble(l.format(), function(toDouble(l.format(), l.a, mode)), mode);
}

/// The sine of an angle in whole turns, exact at multiples of a quarter.
double sineOfTurns(double turns) {
  if (turns == 0)
    return turns;
  double angle = std::remainder(turns, 1.0);
  if (std::abs(angle) > 0.25)
    angle = std::copysign(0.5, angle) - angle;
  return angle == 0 ? 0 : std::sin(2 * std::numbers::pi * angle);
}

Bits multiplyAdd(Format format, Bits a, Bits b, Bits c, Mode mode) {
  return add(format, multiply(format, a, b, mode), c, mode);
}
Bits unfused(Lane &l) { return multiplyAdd(l.format(), l.a, l.b, l.c, flushing(l)); }
Bits fused(Lane &l) { return fma(l.format(), l.a, l.b, l.c, l.mode); }

/// Under the DX9 rule, zero times anything is +0.
template <Bits (*compute)(Lane &)> Bits zeroWins(Lane &l) {
  if (real(l, l.a) == 0 || real(l, l.b) == 0)
    l.a = l.b = 0;
  return compute(l);
}
Bits product(Lane &l) { return multiply(l.format(), l.a, l.b, l.mode); }

template <bool isFused> Bits mixed(Lane &l) {
  ModeRegister mode{l.modeBits};
  auto source = [&](Bits value, unsigned index) {
    return hasBit(l.variant, index) ? convert(F32, F16, value, mode.between(F16, F32)) : value;
  };
  Bits a = source(l.a, 0), b = source(l.b, 1), c = source(l.c, 2);
  Bits sum =
      isFused ? fma(F32, a, b, c, mode.between(F32, F32)) : multiplyAdd(F32, a, b, c, flushing(l));
  return l.result.format == F32 ? sum : convert(F16, F32, sum, mode.between(F32, F16));
}

/// The manuals leave the rounding inside a dot product open, so only an exact one is modelled.
Bits dot2(Lane &l) {
  Format sum = l.result.format;
  double total = toDouble(sum, l.c);
  bool exact = classify(sum, l.c) & ~llvm::fcSubnormal;
  for (unsigned shift : {0, 16}) {
    Bits a = l.a >> shift, b = l.b >> shift;
    double term = toDouble(l.format(), a) * toDouble(l.format(), b), next = total + term;
    exact &= !((classify(l.format(), a) | classify(l.format(), b)) & llvm::fcSubnormal);
    exact &= !std::isfinite(next) ||
             (next - term == total && next - total == term &&
              toDouble(sum, fromDouble(sum, next), {NearestTiesToEven, true}) == next);
    total = next;
  }
  if (!exact)
    unmodelled("v_dot2 that rounds");
  return fromDouble(sum, total);
}

/// Which NaNs a minimum or maximum passes on: under `minimum` all, under `min` what MODE says.
enum Flavour { Number, Ieee2019 };

NaNRule rule(const Lane &l, Flavour flavour) {
  if (flavour == Ieee2019)
    return NaNRule::Propagate;
  return l.modeBits & ModeRegister::ieee ? NaNRule::PropagateSignaling : NaNRule::Ignore;
}
Bits least(const Lane &l, Bits a, Bits b, Flavour flavour = Number) {
  return minimum(l.format(), a, b, rule(l, flavour), l.mode);
}
Bits most(const Lane &l, Bits a, Bits b, Flavour flavour = Number) {
  return maximum(l.format(), a, b, rule(l, flavour), l.mode);
}

Bits median(Lane &l) {
  if (isNaN(l.format(), l.a) || isNaN(l.format(), l.b) || isNaN(l.format(), l.c))
    return least(l, least(l, l.a, l.b), l.c);
  return most(l, least(l, l.a, l.b), least(l, most(l, l.a, l.b), l.c));
}

template <llvm::RoundingMode rounding> Bits integral(Lane &l) {
  return roundToIntegral(l.format(), l.a, rounded(l, rounding));
}

Bits fraction(Lane &l) {
  Bits difference = subtract(l.format(), l.a, integral<TowardNegative>(l), l.mode);
  Bits belowOne = fromDouble(l.format(), 1) - 1;
  return minimum(l.format(), difference, belowOne, NaNRule::Propagate);
}

Bits toInteger(const Lane &l, Bits value, llvm::RoundingMode rounding) {
  return floatToInteger(l.format(), value, l.result.bits, l.result.isSigned(),
                        rounded(l, rounding));
}

template <unsigned index> Bits fromByte(Lane &l) {
  return integerToFloat(F32, l.a >> index * 8, 8, false);
}

template <class Convert> Bits packBoth(const Lane &l, Convert convertOne) {
  return truncate(convertOne(l.a), 16) | convertOne(l.b) << 16;
}

template <Format to, llvm::RoundingMode rounding> Bits narrowBoth(Lane &l) {
  Mode mode = ModeRegister{l.modeBits}.between(F32, to == BF16 ? F32 : to);
  if (rounding != Dynamic)
    mode.rounding = rounding;
  return packBoth(l, [&](Bits value) { return convert(to, F32, value, mode); });
}

template <bool isSigned> Bits truncateBoth(Lane &l) {
  return packBoth(l, [&](Bits value) {
    return floatToInteger(F32, value, 16, isSigned, rounded(l, TowardZero));
  });
}

template <bool isSigned> Bits normalizeBoth(Lane &l) {
  return packBoth(l, [&](Bits value) {
    double scaled =
        std::clamp(real(l, value), isSigned ? -1.0 : 0.0, 1.0) * (isSigned ? 32767 : 65535);
    return floatToInteger(F64, fromDouble(F64, scaled), 16, isSigned, {});
  });
}

} // namespace

const Operation *findFloatOperation(llvm::StringRef name) {
  // clang-format off
  static const NameTable<Operation> table = {
    {"{s,v,v_pk}_add_f{16,32} v_add_f64", [](Lane &l) { return add(l.format(), l.a, l.b, l.mode); }},
    {"{s,v}_sub_f{16,32}", [](Lane &l) { return subtract(l.format(), l.a, l.b, l.mode); }},
    {"v_subrev_f{16,32}", [](Lane &l) { return subtract(l.format(), l.b, l.a, l.mode); }},
    {"{s,v,v_pk}_mul_f{16,32} v_mul_f64", product},
    {"v_{,pk_}fma_f{16,32} v_fma_f64 v_fma_legacy_f16 {s,v}_fma{ak,mk}_f{16,32}", fused},
    {"{s,v}_fmac_f{16,32} v_fmac_f64 v_pk_fmac_f16", fused, Accumulates},
    {"v_mad{,ak,mk}_f{16,32} v_mad_legacy_f16", unfused},
    {"v_mac_f{16,32}", unfused, Accumulates},
    {"v_mul_{legacy,dx9_zero}_f32", zeroWins<product>},
    {"v_fma_{legacy,dx9_zero}_f32", zeroWins<fused>},
    {"v_fmac_{legacy,dx9_zero}_f32", zeroWins<fused>, Accumulates},
    {"v_mad_legacy_f32", zeroWins<unfused>},
    {"v_mac_legacy_f32", zeroWins<unfused>, Accumulates},
    {"v_fma_mix_f32 v_fma_mix{lo,hi}_f16", mixed<true>, Mixed, "D f32"},
    {"v_mad_mix_f32 v_mad_mix{lo,hi}_f16", mixed<false>, Mixed, "D f32"},
    {"v_dot2_f{16,32}_f16", dot2, 0, "D f16x2 f16x2 D"},
    {"v_dot2_{f32,bf16}_bf16", dot2, 0, "D bf16x2 bf16x2 D"},
    {"v_dot2{c,acc}_f32_f16", dot2, Accumulates, "D f16x2 f16x2 D"},
    {"v_dot2{c,acc}_f32_bf16", dot2, Accumulates, "D bf16x2 bf16x2 D"},

    {"{s,v,v_pk}_min{,_num}_f{16,32,64}", [](Lane &l) { return least(l, l.a, l.b); }},
    {"{s,v,v_pk}_max{,_num}_f{16,32,64}", [](Lane &l) { return most(l, l.a, l.b); }},
    {"v_min3{,_num}_f{16,32}", [](Lane &l) { return least(l, least(l, l.a, l.b), l.c); }},
    {"v_max3{,_num}_f{16,32}", [](Lane &l) { return most(l, most(l, l.a, l.b), l.c); }},
    {"v_minmax{,_num}_f{16,32}", [](Lane &l) { return most(l, least(l, l.a, l.b), l.c); }},
    {"v_maxmin{,_num}_f{16,32}", [](Lane &l) { return least(l, most(l, l.a, l.b), l.c); }},
    {"v_med3{,_num}_f{16,32}", median},
    {"{s,v,v_pk}_minimum_f{16,32,64}", [](Lane &l) { return least(l, l.a, l.b, Ieee2019); }},
    {"{s,v,v_pk}_maximum_f{16,32,64}", [](Lane &l) { return most(l, l.a, l.b, Ieee2019); }},
    {"v_{,pk_}minimum3_f{16,32}", [](Lane &l) { return least(l, least(l, l.a, l.b, Ieee2019), l.c, Ieee2019); }},
    {"v_{,pk_}maximum3_f{16,32}", [](Lane &l) { return most(l, most(l, l.a, l.b, Ieee2019), l.c, Ieee2019); }},
    {"v_minimummaximum_f{16,32}", [](Lane &l) { return most(l, least(l, l.a, l.b, Ieee2019), l.c, Ieee2019); }},
    {"v_maximumminimum_f{16,32}", [](Lane &l) { return least(l, most(l, l.a, l.b, Ieee2019), l.c, Ieee2019); }},

    {"{s,v}_trunc_f{16,32,64}", integral<TowardZero>},
    {"{s,v}_ceil_f{16,32,64}", integral<TowardPositive>},
    {"{s,v}_floor_f{16,32,64}", integral<TowardNegative>},
    {"{s,v}_rndne_f{16,32,64}", integral<NearestTiesToEven>},
    {"v_fract_f{16,32,64}", fraction},
    {"v_ldexp_f{32,64}", [](Lane &l) { return ldexp(l.format(), l.a, l.b, l.mode); }, 0, "D D i32"},
    {"v_ldexp_f16", [](Lane &l) { return ldexp(F16, l.a, l.b, l.mode); }, 0, "D D i16"},
    {"v_frexp_mant_f{16,32,64}", [](Lane &l) { return frexp(l.format(), l.a, l.mode).fraction; }},
    {"v_frexp_exp_i32_f{32,64} v_frexp_exp_i16_f16",
     [](Lane &l) -> Bits { return frexp(l.format(), l.a, l.mode).exponent; }},

    {"v_{,s_}rcp_f{16,32,64} v_rcp_iflag_f32", [](Lane &l) { return approximate(l, [](double x) { return 1 / x; }); }},
    {"v_{,s_}sqrt_f{16,32,64}", [](Lane &l) { return approximate(l, [](double x) { return std::sqrt(x); }); }},
    {"v_{,s_}rsq_f{16,32,64}", [](Lane &l) { return approximate(l, [](double x) { return 1 / std::sqrt(x); }); }},
    {"v_{,s_}exp_f{16,32}", [](Lane &l) { return approximate(l, [](double x) { return std::exp2(x); }); }},
    {"v_{,s_}log_f{16,32}", [](Lane &l) { return approximate(l, [](double x) { return std::log2(x); }); }},
    {"v_sin_f{16,32}", [](Lane &l) { return fromDouble(l.format(), sineOfTurns(real(l, l.a)), l.mode); }},
    {"v_cos_f{16,32}",
     [](Lane &l) { return fromDouble(l.format(), sineOfTurns(std::remainder(real(l, l.a), 1.0) + 0.25), l.mode); }},
    {"v_div_scale_f{32,64}", divideScale, WritesFlag},
    {"v_div_fmas_f{32,64}", divideFma, ReadsVcc},
    {"v_div_fixup_f{16,32,64} v_div_fixup_legacy_f16", divideFixup},
    {"v_trig_preop_f64", trigPreop, 0, "D D u32"},

    {"{s,v}_cvt_f32_f{16,64} {s,v}_cvt_f{16,64}_f32", [](Lane &l) { return convert(l.result.format, l.format(), l.a, l.mode); }},
    {"s_cvt_hi_f32_f16", [](Lane &l) { return convert(F32, F16, l.a >> 16, l.mode); }, 0, "D f16x2"},
    {"v_cvt_f32_bf16", [](Lane &l) { return l.a << 16; }},
    {"{s,v}_cvt_f{32,64}_{u,i}32 v_cvt_f16_{u,i}16",
     [](Lane &l) { return integerToFloat(l.result.format, l.a, l.bits(), l.isSigned(), l.mode); }},
    {"{s,v}_cvt_{u,i}32_f{32,64} v_cvt_{u,i}16_f16", [](Lane &l) { return toInteger(l, l.a, TowardZero); }},
    {"v_cvt_{flr,floor}_i32_f32", [](Lane &l) { return toInteger(l, l.a, TowardNegative); }},
    {"v_cvt_{rpi,nearest}_i32_f32",
     [](Lane &l) { return toInteger(l, add(F32, l.a, fromDouble(F32, 0.5), l.mode), TowardNegative); }},
    {"v_cvt_f32_ubyte0", fromByte<0>, 0, "f32 u32"},
    {"v_cvt_f32_ubyte1", fromByte<1>, 0, "f32 u32"},
    {"v_cvt_f32_ubyte2", fromByte<2>, 0, "f32 u32"},
    {"v_cvt_f32_ubyte3", fromByte<3>, 0, "f32 u32"},
    {"v_cvt_off_f32_i4", [](Lane &l) { return fromDouble(F32, static_cast<int64_t>(l.a) / 16.0); }},
    {"{s,v}_cvt_pk{,_}rtz_f16_f32", narrowBoth<F16, TowardZero>, 0, "u32 S"},
    {"v_cvt_pk_f16_f32", narrowBoth<F16, Dynamic>, 0, "u32 S"},
    {"v_cvt_pk_bf16_f32", narrowBoth<BF16, NearestTiesToEven>, 0, "u32 S"},
    {"v_cvt_pk{,_}norm_i16_f{16,32}", normalizeBoth<true>, 0, "u32 S"},
    {"v_cvt_pk{,_}norm_u16_f{16,32}", normalizeBoth<false>, 0, "u32 S"},
    {"v_cvt_pk_i16_f32", truncateBoth<true>, 0, "u32 S"},
    {"v_cvt_pk_u16_f32", truncateBoth<false>, 0, "u32 S"},
    {"v_pack_b32_f16", [](Lane &l) { return l.a | l.b << 16; }},
  };
  // clang-format on
  return table.find(name);
}

} // namespace lanefuzz::amdgpu
