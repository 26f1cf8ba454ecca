#include "emulators/amdgpu/name_table.h"
#include "emulators/amdgpu/operation.h"

#include <llvm/ADT/bit.h>

namespace lanefuzz::amdgpu {
namespace {

using namespace arithmetic;
using Bits = uint64_t;

constexpr Bits notFound = ~Bits{0};

// Sources narrower than 64 bits are already extended, so they compare as signed numbers.
Bits lesser(Bits a, Bits b) { return std::min<int64_t>(a, b); }
Bits greater(Bits a, Bits b) { return std::max<int64_t>(a, b); }
Bits distance(Bits a, Bits b) { return greater(a, b) - lesser(a, b); }

/// Notes in `flag` whether the exact result fits the type: a carry, a borrow or an overflow.
Bits noteOverflow(Lane &l, Bits exact) {
  l.flag = exact != extend(exact, l.bits(), l.isSigned());
  return exact;
}

Bits shiftLeft(const Lane &l, Bits value, Bits amount) { return value << amount % l.bits(); }
Bits shiftRight(const Lane &l, Bits value, Bits amount) {
  amount %= l.bits();
  return l.isSigned() ? static_cast<int64_t>(value) >> amount : value >> amount;
}

Bits leadingZeros(const Lane &l, Bits value) {
  value = truncate(value, l.bits());
  return value == 0 ? notFound : llvm::countl_zero(value) - (64 - l.bits());
}
Bits trailingZeros(const Lane &l, Bits value) {
  return truncate(value, l.bits()) == 0 ? notFound : llvm::countr_zero(value);
}

Bits element(Bits value, unsigned index, unsigned bits, bool isSigned = false) {
  return extend(value >> index * bits, bits, isSigned);
}

/// The sum of `term` over the elements of 32 bits.
template <class Term> Bits sumElements(unsigned bits, Term term) {
  Bits sum = 0;
  for (unsigned index = 0; index < 32 / bits; ++index)
    sum += term(index);
  return sum;
}

Bits dot(const Lane &l, unsigned bits, bool aSigned, bool bSigned) {
  return l.c + sumElements(bits, [&](unsigned index) {
           return element(l.a, index, bits, aSigned) * element(l.b, index, bits, bSigned);
         });
}

Bits sumOfDistances(const Lane &l, bool skipZeros = false) {
  return sumElements(l.bits(), [&](unsigned index) {
    Bits reference = element(l.b, index, l.bits());
    return skipZeros && reference == 0 ? 0 : distance(element(l.a, index, l.bits()), reference);
  });
}

Bits averageBytes(Lane &l) {
  return sumElements(8, [&](unsigned index) {
    Bits sum = element(l.a, index, 8) + element(l.b, index, 8) + (element(l.c, index, 8) & 1);
    return sum / 2 << index * 8;
  });
}

Bits permuteBytes(Lane &l) {
  return sumElements(8, [&](unsigned index) {
    Bits bytes = l.a << 32 | l.b, selector = element(l.c, index, 8);
    Bits byte = selector < 8     ? selectByte(bytes, selector)
                : selector < 12  ? selectByte(bytes, (selector - 8) * 2 + 1, true)
                : selector == 12 ? 0
                                 : 0xFF;
    return byte << index * 8;
  });
}

Bits pack(Bits low, Bits high, unsigned bits = 16) {
  return truncate(low, bits) | truncate(high, bits) << bits;
}

Bits packSaturated(Bits low, Bits high, unsigned bits, bool isSigned) {
  return pack(clampInteger(static_cast<int64_t>(low), bits, isSigned),
              clampInteger(static_cast<int64_t>(high), bits, isSigned), bits);
}

template <bool isSigned> Bits shiftAndPack(Lane &l) {
  return packSaturated(shiftRight(l, l.a, l.c), shiftRight(l, l.b, l.c), 8, isSigned);
}

/// Looks at the source in groups of `from` bits, and sets `to` bits for each that is not 0.
template <unsigned from, unsigned to> Bits spreadGroups(Lane &l) {
  Bits result = 0;
  for (unsigned group = 0; group < l.bits() / from; ++group)
    if (element(l.a, group, from) != 0)
      result |= truncate(~Bits{0}, to) << group * to;
  return result;
}

Bits multiplyAddWide(Lane &l) {
  auto widen = [&](Bits value) -> __int128 {
    return l.isSigned() ? static_cast<__int128>(static_cast<int64_t>(value)) : value;
  };
  __int128 exact = widen(l.a) * widen(l.b) + widen(l.c);
  l.flag = exact >> 64 & 1;
  return exact;
}

template <unsigned amount> Bits shiftAndAdd(Lane &l) {
  return noteOverflow(l, (l.a << amount) + l.b);
}

Bits bitsBelow(Bits mask, unsigned count) { return llvm::popcount(truncate(mask, count)); }

} // namespace

const Operation *findIntegerOperation(llvm::StringRef name) {
  // clang-format off
  static const NameTable<Operation> table = {
    // Moves and selections.
    {"{s,v}_mov_b{32,64} v_mov_b16 v_accvgpr_{read,write,mov}_b32 s_sext_i32_i{8,16} v_cvt_i32_i16 v_cvt_u32_u16",
     [](Lane &l) { return l.a; }},
    {"s_movk_i32", [](Lane &l) { return l.a; }, 0, "D i16"},
    {"s_cmov_b{32,64}", [](Lane &l) { return l.flag ? l.a : l.b; }, Accumulates},
    {"s_cmovk_i32", [](Lane &l) { return l.flag ? l.a : l.b; }, Accumulates, "D i16 D"},
    {"s_cselect_b{32,64}", [](Lane &l) { return l.flag ? l.a : l.b; }},
    {"v_cndmask_b{16,32}", [](Lane &l) { return l.flag ? l.b : l.a; }, ReadsFlag},

    // Sums and differences.
    {"{s,v}_add{,_co,_nc}_{u,i}32 v_add{,_nc}_u16 v_pk_add_{u,i}16",
     [](Lane &l) { return noteOverflow(l, l.a + l.b); }, Saturates},
    {"{s,v}_sub{,_co,_nc}_{u,i}32 v_sub{,_nc}_u16 v_pk_sub_{u,i}16",
     [](Lane &l) { return noteOverflow(l, l.a - l.b); }, Saturates},
    {"v_add{,_nc}_i16", [](Lane &l) { return l.a + l.b; }, Saturates | KeepsOtherHalf},
    {"v_sub{,_nc}_i16", [](Lane &l) { return l.a - l.b; }, Saturates | KeepsOtherHalf},
    {"v_subrev{,_co,_nc}_u32 v_subrev_u16", [](Lane &l) { return noteOverflow(l, l.b - l.a); }, Saturates},
    {"s_addc_u32 v_addc_co_u32 {s,v}_add_co_ci_u32",
     [](Lane &l) { return noteOverflow(l, l.a + l.b + l.flag); }, ReadsFlag | Saturates},
    {"s_subb_u32 v_subb_co_u32 {s,v}_sub_co_ci_u32",
     [](Lane &l) { return noteOverflow(l, l.a - l.b - l.flag); }, ReadsFlag | Saturates},
    {"v_subbrev_co_u32 v_subrev_co_ci_u32",
     [](Lane &l) { return noteOverflow(l, l.b - l.a - l.flag); }, ReadsFlag | Saturates},
    {"s_addk{,_co}_i32", [](Lane &l) { return noteOverflow(l, l.a + l.b); }, Accumulates, "D i16 D"},
    {"s_add_nc_u64", [](Lane &l) { return l.a + l.b; }},
    {"s_sub_nc_u64", [](Lane &l) { return l.a - l.b; }},
    {"v_add3_u32", [](Lane &l) { return l.a + l.b + l.c; }},
    {"v_xad_u32", [](Lane &l) { return (l.a ^ l.b) + l.c; }},
    {"v_lshl_add_u32", [](Lane &l) { return shiftLeft(l, l.a, l.b) + l.c; }},
    // The hardware shifts by at most 4, and takes a larger amount as 0.
    {"v_lshl_add_u64", [](Lane &l) { return (l.a << (l.b % 8 > 4 ? 0 : l.b % 8)) + l.c; }, 0, "D D u32 D"},
    {"v_add_lshl_u32", [](Lane &l) { return shiftLeft(l, l.a + l.b, l.c); }},
    {"s_lshl1_add_u32", shiftAndAdd<1>},
    {"s_lshl2_add_u32", shiftAndAdd<2>},
    {"s_lshl3_add_u32", shiftAndAdd<3>},
    {"s_lshl4_add_u32", shiftAndAdd<4>},
    {"s_abs_i32", [](Lane &l) { return distance(l.a, 0); }, TestsResult},
    {"s_absdiff_i32", [](Lane &l) { return distance(extend(l.a - l.b, 32, true), 0); }, TestsResult},
    {"v_sad_u{8,16,32}", [](Lane &l) { return sumOfDistances(l) + l.c; }, Saturates, "u32"},
    {"v_sad_hi_u8", [](Lane &l) { return (sumOfDistances(l) << 16) + l.c; }, Saturates, "u32"},
    {"v_msad_u8", [](Lane &l) { return sumOfDistances(l, true) + l.c; }, Saturates, "u32"},
    {"v_lerp_u8", averageBytes, 0, "u32"},

    // Products.
    {"s_mul_{i32,u64} v_mul_lo_u{16,32} v_pk_mul_lo_u16", [](Lane &l) { return l.a * l.b; }},
    {"v_mul_i32_i24 v_mul_u32_u24", [](Lane &l) { return l.a * l.b; }, Saturates},
    {"s_mulk_i32", [](Lane &l) { return l.a * l.b; }, Accumulates, "D i16 D"},
    {"{s,v}_mul_hi_{u,i}32 v_mul_hi_i32_i24 v_mul_hi_u32_u24", [](Lane &l) { return l.a * l.b >> 32; }},
    {"v_{,pk_}mad_{u,i}16 v_mad_legacy_{u,i}16 v_mad_i32_i{16,24} v_mad_u32_u{16,24}",
     [](Lane &l) { return l.a * l.b + l.c; }, Saturates, "D S S D"},
    {"v_mad{,_co}_u64_u32 v_mad{,_co}_i64_i32", multiplyAddWide, WritesFlag, "D S S D"},
    {"v_dot2_i32_i16 v_dot2_u32_u16",
     [](Lane &l) { return dot(l, 16, l.isSigned(), l.isSigned()); }, Saturates, "D u16x2 u16x2 D"},
    {"v_dot4_i32_i8 v_dot4_u32_u8 v_dot8_i32_i4 v_dot8_u32_u4",
     [](Lane &l) { return dot(l, l.bits(), l.isSigned(), l.isSigned()); }, Saturates, "D"},
    {"v_dot2c_i32_i16 v_dot4c_i32_i8 v_dot8c_i32_i4",
     [](Lane &l) { return dot(l, l.bits(), true, true); }, Accumulates, "D"},
    {"v_dot4_i32_iu8", [](Lane &l) { return dot(l, 8, l.variant & 1, l.variant & 2); },
     Saturates | SignedByModifier, "i32"},
    {"v_dot8_i32_iu4", [](Lane &l) { return dot(l, 4, l.variant & 1, l.variant & 2); },
     Saturates | SignedByModifier, "i32"},

    // Minima and maxima.
    {"{s,v}_min_{u,i}32 v_{,pk_}min_{u,i}16",
     [](Lane &l) { l.flag = lesser(l.a, l.b) != l.b; return lesser(l.a, l.b); }},
    {"{s,v}_max_{u,i}32 v_{,pk_}max_{u,i}16",
     [](Lane &l) { l.flag = greater(l.a, l.b) == l.a; return greater(l.a, l.b); }},
    {"v_min3_{u,i}{16,32}", [](Lane &l) { return lesser(lesser(l.a, l.b), l.c); }},
    {"v_max3_{u,i}{16,32}", [](Lane &l) { return greater(greater(l.a, l.b), l.c); }},
    {"v_med3_{u,i}{16,32}", [](Lane &l) { return greater(lesser(l.a, l.b), lesser(greater(l.a, l.b), l.c)); }},
    {"v_minmax_{u,i}32", [](Lane &l) { return greater(lesser(l.a, l.b), l.c); }},
    {"v_maxmin_{u,i}32", [](Lane &l) { return lesser(greater(l.a, l.b), l.c); }},

    // Logic.
    {"{s,v}_not_b{16,32,64}", [](Lane &l) { return ~l.a; }, TestsResult},
    {"{s,v}_and_b{16,32,64}", [](Lane &l) { return l.a & l.b; }, TestsResult},
    {"{s,v}_or_b{16,32,64}", [](Lane &l) { return l.a | l.b; }, TestsResult},
    {"{s,v}_xor_b{16,32,64}", [](Lane &l) { return l.a ^ l.b; }, TestsResult},
    {"{s,v}_xnor_b{32,64}", [](Lane &l) { return ~(l.a ^ l.b); }, TestsResult},
    {"s_nand_b{32,64}", [](Lane &l) { return ~(l.a & l.b); }, TestsResult},
    {"s_nor_b{32,64}", [](Lane &l) { return ~(l.a | l.b); }, TestsResult},
    {"s_and{n2,_not1}_b{32,64}", [](Lane &l) { return l.a & ~l.b; }, TestsResult},
    {"s_or{n2,_not1}_b{32,64}", [](Lane &l) { return l.a | ~l.b; }, TestsResult},
    {"s_and{n1,_not0}_b{32,64}", [](Lane &l) { return ~l.a & l.b; }, TestsResult},
    {"s_or{n1,_not0}_b{32,64}", [](Lane &l) { return ~l.a | l.b; }, TestsResult},
    {"v_or3_b32", [](Lane &l) { return l.a | l.b | l.c; }},
    {"v_xor3_b32", [](Lane &l) { return l.a ^ l.b ^ l.c; }},
    {"v_and_or_b32", [](Lane &l) { return (l.a & l.b) | l.c; }},
    {"v_lshl_or_b32", [](Lane &l) { return shiftLeft(l, l.a, l.b) | l.c; }},
    {"v_bfi_b32", [](Lane &l) { return (l.a & l.b) | (~l.a & l.c); }},
    {"v_bitop3_b{16,32}", [](Lane &l) { return lookUpBits(l.a, l.b, l.c, l.variant, l.bits()); }},

    // Shifts and fields.
    {"s_lshl_b{32,64}", [](Lane &l) { return shiftLeft(l, l.a, l.b); }, TestsResult, "D D u32"},
    {"s_lshr_b{32,64} s_ashr_i{32,64}", [](Lane &l) { return shiftRight(l, l.a, l.b); }, TestsResult, "D D u32"},
    {"v_lshlrev_b{16,32,64} v_pk_lshlrev_b16", [](Lane &l) { return shiftLeft(l, l.b, l.a); }, 0, "D u16 D"},
    {"v_lshrrev_b{16,32,64} v_ashrrev_i{16,32,64} v_pk_lshrrev_b16 v_pk_ashrrev_i16",
     [](Lane &l) { return shiftRight(l, l.b, l.a); }, 0, "D u16 D"},
    {"v_alignbit_b32", [](Lane &l) { return funnelShiftRight(l.a, l.b, l.c % 32, 32); }, 0, "D D D u16"},
    {"v_alignbyte_b32", [](Lane &l) { return funnelShiftRight(l.a, l.b, l.c % 4 * 8, 32); }, 0, "D D D u16"},
    {"s_bfe_{u,i}{32,64}",
     [](Lane &l) { return extractField(l.a, l.b % l.bits(), l.b >> 16 & 0x7F, l.bits(), l.isSigned()); },
     TestsResult, "D D u32"},
    {"v_bfe_{u,i}32", [](Lane &l) { return extractField(l.a, l.b % 32, l.c % 32, 32, l.isSigned()); }},
    {"{s,v}_bfm_b{32,64}", [](Lane &l) { return shiftLeft(l, shiftLeft(l, 1, l.a) - 1, l.b); }, 0, "D u32"},
    {"s_bitset0_b{32,64}", [](Lane &l) { return l.b & ~shiftLeft(l, 1, l.a); }, Accumulates, "D u32 D"},
    {"s_bitset1_b{32,64}", [](Lane &l) { return l.b | shiftLeft(l, 1, l.a); }, Accumulates, "D u32 D"},
    {"s_bitcmp0_b{32,64}", [](Lane &l) -> Bits { return !(shiftRight(l, l.a, l.b) & 1); }, 0, "flag S u32"},
    {"s_bitcmp1_b{32,64}", [](Lane &l) { return shiftRight(l, l.a, l.b) & 1; }, 0, "flag S u32"},
    {"s_brev_b{32,64} v_bfrev_b32", [](Lane &l) { return reverseBits(l.a, l.bits()); }},
    {"s_wqm_b{32,64}", spreadGroups<4, 4>, TestsResult},
    {"s_quadmask_b{32,64}", spreadGroups<4, 1>, TestsResult},
    {"s_bitreplicate_b64_b32", spreadGroups<1, 2>},

    // Counts.
    {"s_bcnt1_i32_b{32,64}", [](Lane &l) { return bitsBelow(l.a, l.bits()); }, TestsResult},
    {"s_bcnt0_i32_b{32,64}", [](Lane &l) { return bitsBelow(~l.a, l.bits()); }, TestsResult},
    {"v_bcnt_u32_b32", [](Lane &l) { return bitsBelow(l.a, 32) + l.b; }},
    {"v_mbcnt_lo_u32_b32", [](Lane &l) { return bitsBelow(l.a, l.id) + l.b; }},
    {"v_mbcnt_hi_u32_b32", [](Lane &l) { return bitsBelow(l.a << 32, l.id) + l.b; }},
    {"s_ff1_i32_b{32,64} {s,v}_ctz_i32_b{32,64} v_ffbl_b32", [](Lane &l) { return trailingZeros(l, l.a); }},
    {"s_ff0_i32_b{32,64}", [](Lane &l) { return trailingZeros(l, ~l.a); }},
    {"s_flbit_i32_b{32,64} {s,v}_clz_i32_u{32,64} v_ffbh_u32", [](Lane &l) { return leadingZeros(l, l.a); }},
    {"s_flbit_i32{,_i64} {s,v}_cls_i32{,_i64} v_ffbh_i32",
     [](Lane &l) { return leadingZeros(l, l.a >> 63 ? ~l.a : l.a); }},

    // Packing.
    {"v_perm_b32", permuteBytes},
    {"s_pack_ll_b32_b16", [](Lane &l) { return pack(l.a, l.b); }, 0, "u32"},
    {"s_pack_lh_b32_b16", [](Lane &l) { return pack(l.a, l.b >> 16); }, 0, "u32"},
    {"s_pack_hl_b32_b16", [](Lane &l) { return pack(l.a >> 16, l.b); }, 0, "u32"},
    {"s_pack_hh_b32_b16", [](Lane &l) { return pack(l.a >> 16, l.b >> 16); }, 0, "u32"},
    {"v_cvt_pk_u16_u32 v_cvt_pk_i16_i32", [](Lane &l) { return packSaturated(l.a, l.b, 16, l.isSigned()); }, 0, "u32 S"},
    {"v_sat_pk_u8_i16",
     [](Lane &l) { return packSaturated(element(l.a, 0, 16, true), element(l.a, 1, 16, true), 8, false); }, 0, "u16 u32"},
    {"v_ashr_pk_i8_i32", shiftAndPack<true>, 0, "u16 S"},
    {"v_ashr_pk_u8_i32", shiftAndPack<false>, 0, "u16 S"},
  };
  // clang-format on
  return table.find(name);
}

} // namespace lanefuzz::amdgpu
