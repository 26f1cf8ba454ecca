; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define <2 x i16> @set_low_half(i16 %a, i16 %b) {
  %product = mul i16 %a, %b
  %pair = insertelement <2 x i16> <i16 1234, i16 0>, i16 %product, i32 1
  ret <2 x i16> %pair
}
