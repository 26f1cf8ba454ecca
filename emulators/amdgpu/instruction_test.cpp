// The expected values here are worked out from the ISA manuals, not taken from the compiler.

#include "core/random.h"
#include "emulators/amdgpu/instruction.h"
#include "emulators/amdgpu/testing.h"

#include <gmock/gmock.h>

namespace lanefuzz::amdgpu {
namespace {

using testing::ElementsAre;

struct Example {
  const char *flags;
  const char *assembly;
  std::vector<uint64_t> registers;
  uint32_t expected;
};

void expectAll(std::initializer_list<Example> examples) {
  for (Example example : examples) {
    SCOPED_TRACE(std::string(example.flags) + ": " + example.assembly);
    example.registers.resize(4);
    EXPECT_THAT(
        Compiled(example.flags, assemblyFunction(example.assembly)).results({example.registers}),
        ElementsAre(example.expected));
  }
}

constexpr uint32_t one = 0x3F800000, two = 0x40000000, three = 0x40400000;

// clang-format off
TEST(AmdgpuInstruction, SixteenBitResultsTreatTheOtherHalfAsTheirGenerationDoes) {
  expectAll({
    {"gfx900", "v_add_u16 v0, v1, v2", {0xAAAA0000, 0x1FFFF, 2}, 1},
    {"gfx900", "v_mad_u16 v0, v1, v2, v3", {0xAAAA0000, 2, 3, 4}, 0xAAAA000A},
    {"gfx900", "v_mad_legacy_u16 v0, v1, v2, v3", {0xAAAA0000, 2, 3, 4}, 0xA},
    {"gfx900", "v_mad_u16 v0, v1, v2, v3 op_sel:[1,0,0,1]", {0xAAAA, 0x20000, 3, 4}, 0xAAAAA},
    {"gfx1030", "v_add_nc_u16 v0, v1, v2", {0xAAAA0000, 1, 2}, 0xAAAA0003},
    {"gfx1100", "v_add_f16 v0.h, v1.h, v2.l", {0x1234, 0x3C000000, 0x4000}, 0x42001234},
    {"gfx1100", "v_fmac_f16_e64 v0.h, -v1.l, v2.l", {0x44001234, 0x3C00, 0x4000}, 0x40001234},
    {"gfx1100", "v_swap_b16 v0.l, v0.h", {0x11112222}, 0x22221111},
  });
}

TEST(AmdgpuInstruction, ConstantsExpandByOperandType) {
  expectAll({
    {"gfx900", "v_add_f16 v0, 1.0, v1", {0, 0x4000}, 0x4200},
    {"gfx900", "v_pk_add_f16 v0, v1, 1.0", {0, 0x40004000}, 0x40004200},
    {"gfx900", "v_pk_add_u16 v0, v1, -2", {0, 0x00050005}, 0x00040003},
    {"gfx1030", "v_add_f64 v[0:1], 0x40590000, 1.0; v_mov_b32 v0, v1", {}, 0x40594000},
    {"gfx900", "s_mov_b64 s[4:5], 0x80000000; v_mov_b32 v0, s5", {7}, 0},
    {"gfx900", "s_ashr_i64 s[4:5], 0x80000000, 0; v_mov_b32 v0, s5", {}, 0xFFFFFFFF},
    {"gfx900", "s_movk_i32 s4, 0xff80; v_mov_b32 v0, s4", {}, 0xFFFFFF80},
  });
}

TEST(AmdgpuInstruction, ModifiersApply) {
  expectAll({
    {"gfx900", "v_add_f32_e64 v0, -|v1|, v2", {0, one, three}, two},
    {"gfx900", "v_add_f32_e64 v0, v1, v2 clamp", {0, one, two}, one},
    {"gfx900", "v_sub_u32_e64 v0, v1, v2 clamp", {9, 1, 2}, 0},
    {"gfx900", "v_pk_add_i16 v0, v1, v2 clamp", {0, 0x7FFF8000, 0x0001FFFF}, 0x7FFF8000},
    {"gfx900", "v_pk_sub_u16 v0, v0, v0 op_sel:[1,0] op_sel_hi:[0,1]", {0x00050003}, 0xFFFE0002},
    {"gfx900", "v_add_u32_sdwa v0, sext(v1), v2 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1 src1_sel:WORD_0",
     {0x1234, 0xFE00, 0x70001}, 0xFFFF1234},
    {"gfx900", "v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", {0x55, 0x80}, 0xFFFF8000},
    {"gfx906", "v_fma_mixhi_f16 v0, v1, v2, -v3 op_sel:[1,0,0] op_sel_hi:[1,0,0]", {0x1234, 0x40000000, two, one}, 0x42001234},
    {"gfx90a", "v_pk_mov_b32 v[0:1], v[2:3], v[0:1] op_sel:[1,0]; v_sub_u32 v0, v0, v1", {1, 2, 30, 40}, 39},
    {"gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0; v_sub_nc_u32 v0, v0, v1", {1, 5}, 4},
  });
}

TEST(AmdgpuInstruction, IntegerOperationsHandleTheirEdges) {
  expectAll({
    {"gfx900", "v_mul_hi_i32_i24 v0, v1, v2", {0, 0x800000, 0x7FFFFF}, 0xFFFFC000},
    {"gfx900", "v_perm_b32 v0, v1, v2, v3", {0, 0x80000011, 0x22, 0x0B0C0400}, 0xFF001122},
    {"gfx900", "v_bfe_i32 v0, v1, v2, v3", {0, 0x80, 4, 4}, 0xFFFFFFF8},
    {"gfx900", "v_ffbh_i32 v0, v1", {0, 0xFFFF3333}, 16},
    {"gfx900", "v_sub_co_u32 v1, vcc, v1, v2; v_subb_co_u32 v0, vcc, 0, v3, vcc", {0, 1, 2, 0}, 0xFFFFFFFF},
    {"gfx900", "s_add_i32 s4, 0x7fffffff, 1; s_cselect_b32 s4, 5, 6; v_mov_b32 v0, s4", {}, 5},
    {"gfx950", "v_bitop3_b32 v0, v1, v2, v3 bitop3:0x72", {0, 0xF0, 0xCC, 0xAA}, 0x72},
    {"gfx1100", "v_dot4_i32_iu8 v0, v1, v2, v3 neg_lo:[1,0,0]", {0, 0x02FF, 0x03FF, 1000}, 751},
  });
}

TEST(AmdgpuInstruction, ModeSteersRoundingDenormalsAndNaNs) {
  expectAll({
    {"gfx1030", "v_add_f32 v0, v1, v2", {0, one, 1}, one},
    {"gfx1030", "s_round_mode 1; v_add_f32 v0, v1, v2", {0, one, 1}, one + 1},
    {"gfx1030", "s_denorm_mode 12; v_add_f32 v0, v1, v2", {9, 1, 1}, 0},
    {"gfx900", "v_mad_f32 v0, v1, v2, v3", {9, 1, one, 1}, 0},
    {"gfx900", "v_max_f32 v0, v1, v2; v_cmp_u_f32 vcc, v0, v0; v_mov_b32 v0, vcc_lo", {0, 0x7F800001, one}, 1},
    {"gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 9, 1), 0; v_max_f32 v0, v1, v2", {0, 0x7F800001, one}, one},
    {"gfx1200", "v_max_num_f32 v0, v1, v2", {0, 0x7F800001, one}, one},
    {"gfx900", "v_fract_f32 v0, v1", {0, 0x80000001}, one - 1},
    {"gfx900", "v_trig_preop_f64 v[0:1], 1.0, 0", {}, 0x6DC9C882},
  });
}

TEST(AmdgpuInstruction, RelativeAddressingFollowsM0) {
  expectAll({
    {"gfx1030", "s_mov_b32 m0, 2; v_movrels_b32 v0, v1", {0, 1, 2, 3}, 3},
    {"gfx900", "s_mov_b32 s4, 1; s_set_gpr_idx_on s4, gpr_idx(SRC0); v_mov_b32 v0, v1; s_set_gpr_idx_off", {0, 1, 2, 3}, 2},
  });
}
// clang-format on

TEST(AmdgpuInstruction, LanesReadEachOther) {
  auto across = [](const char *flags, const char *assembly) {
    return Compiled(flags, assemblyFunction(assembly))
        .results({{7, 10, 8, 0}, {7, 11, 0, 0}, {7, 12, 12, 0}});
  };
  EXPECT_THAT(across("gfx900", "v_mov_b32_dpp v0, v1 row_shr:1"), ElementsAre(7, 10, 11));
  EXPECT_THAT(across("gfx900", "v_mov_b32_dpp v0, v1 row_shl:1 bound_ctrl:1"),
              ElementsAre(11, 12, 0));
  EXPECT_THAT(across("gfx1100", "v_add_nc_u32_dpp v0, v1, v0 dpp8:[2,0,1,3,4,5,6,7]"),
              ElementsAre(19, 17, 18));
  EXPECT_THAT(across("gfx900", "ds_bpermute_b32 v0, v2, v1"), ElementsAre(12, 10, 0));
  EXPECT_THAT(across("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(SWAP,1)"),
              ElementsAre(11, 10, 0));
}

TEST(AmdgpuInstruction, WhatIsNotModelledIsNamed) {
  for (auto [assembly, detail] : {std::pair{"s_memtime s[4:5]", "s_memtime"},
                                  {"ds_read_b32 v0, v1 gds", "ds_read_b32 gds"},
                                  {"s_getreg_b32 s4, hwreg(HW_REG_HW_ID)", "s_getreg_b32 HW_ID"}}) {
    Outcome outcome = Compiled("gfx900", assemblyFunction(assembly)).run({{0, 0, 0, 0}});
    EXPECT_EQ(outcome.status, Outcome::Status::Unmodelled);
    EXPECT_EQ(outcome.detail, detail);
  }
}

TEST(AmdgpuInstruction, MutatedTextNeverNamesARegisterOutsideItsFile) {
  const std::string original =
      "v_add_f16_e64 v0.h, -|s[100:101]|, sext(a255), neg(0.5), ttmp[4:7], "
      "vcc_hi op_sel:[1,0,1] offset:-0x8";
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text = original;
    for (int edits = 0; edits < 4; ++edits)
      text[random.below(text.size())] = random.pick(original);
    Instruction instruction(llvm::StringRef(text).take_front(random.below(text.size() + 1)));
    for (const Operand &operand : instruction.operands)
      ASSERT_LE(operand.index + operand.count,
                operand.kind == Operand::Kind::Vector ? 2 * firstAgpr : FlatScratch + 2U);
  }
}

} // namespace
} // namespace lanefuzz::amdgpu
