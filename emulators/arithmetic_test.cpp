#include "emulators/arithmetic.h"

#include <gtest/gtest.h>

namespace lanefuzz::arithmetic {
namespace {

using enum Format;
using llvm::RoundingMode;

constexpr Mode up{RoundingMode::TowardPositive};
constexpr Mode down{RoundingMode::TowardNegative};
constexpr Mode towardZero{RoundingMode::TowardZero};
constexpr uint64_t one = 0x3F800000, quietNaN = 0x7FC00000, signalingNaN = 0x7F800001;

TEST(Arithmetic, RoundsAsTheModeSays) {
  EXPECT_EQ(add(F32, one, 1), one);
  EXPECT_EQ(add(F32, one, 1, up), one + 1);
  EXPECT_EQ(subtract(F32, one, one, down), 0x80000000);
  EXPECT_EQ(divide(F16, 0x3C00, 0x4200), 0x3555);
  EXPECT_EQ(multiply(BF16, 0x7F7F, 0x4000, towardZero), 0x7F7F);
  EXPECT_EQ(fma(F32, one + 1, one + 1, 0xBF800002), 0x28800000);
  EXPECT_EQ(sqrt(F64, 0x4000000000000000, up), 0x3FF6A09E667F3BCD);
  EXPECT_EQ(sqrt(F64, 0x4000000000000000, down), 0x3FF6A09E667F3BCC);
  EXPECT_EQ(sqrt(F64, 0x4010000000000000, up), 0x4000000000000000);
  EXPECT_EQ(roundToIntegral(F16, 0x4100), 0x4000);
}

TEST(Arithmetic, FlushesInputsAndOutputsSeparately) {
  EXPECT_EQ(add(F32, 0x400000, 0x400000, {.flushInputs = true}), 0);
  EXPECT_EQ(add(F32, 0x400000, 0x400000, {.flushOutputs = true}), 0x800000);
  EXPECT_EQ(ldexp(F32, 0x80800000, -1, {.flushOutputs = true}), 0x80000000);
  EXPECT_EQ(compare(F32, 1, 0x80000000, {.flushInputs = true}), Equal);
  EXPECT_EQ(frexp(F32, 1).exponent, -148);
}

TEST(Arithmetic, OrdersZerosAndNaNs) {
  EXPECT_EQ(minimum(F32, 0, 0x80000000, NaNRule::Ignore), 0x80000000);
  EXPECT_EQ(maximum(F32, signalingNaN, one, NaNRule::Ignore), one);
  EXPECT_EQ(maximum(F32, quietNaN, one, NaNRule::PropagateSignaling), one);
  EXPECT_TRUE(isNaN(F32, maximum(F32, quietNaN, signalingNaN, NaNRule::PropagateSignaling)));
  EXPECT_TRUE(isNaN(F32, minimum(F32, one, quietNaN, NaNRule::Propagate)));
  EXPECT_EQ(compare(F16, 0xC000, 0xBC00), Less);
  EXPECT_EQ(classify(BF16, 0x8001), llvm::fcNegSubnormal);
  EXPECT_EQ(saturate(F16, 0x4000), 0x3C00);
  EXPECT_EQ(saturate(F32, quietNaN), 0);
}

TEST(Arithmetic, Converts) {
  EXPECT_EQ(convert(F16, F64, 0x3FF0020000000001), 0x3C01);
  EXPECT_EQ(integerToFloat(F32, 0xFF, 8, true), 0xBF800000);
  EXPECT_EQ(floatToInteger(F32, 0x7F800000, 16, true, towardZero), 0x7FFF);
  EXPECT_EQ(floatToInteger(F32, 0xFF800000, 16, true, towardZero), 0x8000);
  EXPECT_EQ(floatToInteger(F32, 0xBF800000, 32, false, towardZero), 0);
  EXPECT_EQ(floatToInteger(F32, quietNaN, 32, true, towardZero), 0);
}

TEST(Arithmetic, Integers) {
  EXPECT_EQ(multiplyHigh(~0ULL, ~0ULL, 64, false), ~1ULL);
  EXPECT_EQ(multiplyHigh(0xFFFF, 2, 16, true), 0xFFFF);
  EXPECT_EQ(addSaturating(0x7F, 1, 8, true), 0x7F);
  EXPECT_EQ(subtractSaturating(1, 2, 64, false), 0);
  EXPECT_EQ(extractField(0x80000000, 28, 8, 32, true), 0xFFFFFFF8);
  EXPECT_EQ(extractField(0x80000000, 200, 0, 32, true), 0);
  EXPECT_EQ(insertField(0, 0xFF, 28, 8, 32), 0xF0000000);
  EXPECT_EQ(reverseBits(1, 16), 0x8000);
  EXPECT_EQ(funnelShiftRight(0x12, 0x34, 4, 8), 0x23);
  EXPECT_EQ(selectByte(0x8000, 1, true), 0xFF);
  EXPECT_EQ(lookUpBits(0xF0, 0xCC, 0xAA, 0x72, 8), 0x72);
}

} // namespace
} // namespace lanefuzz::arithmetic
