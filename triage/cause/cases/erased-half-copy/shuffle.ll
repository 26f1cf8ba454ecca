; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define <2 x i16> @test(<2 x i16> %a) {
entry:
  %shuffle = shufflevector <2 x i16> %a, <2 x i16> zeroinitializer, <2 x i32> <i32 1, i32 2>
  ret <2 x i16> %shuffle
}
