; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define <2 x float> @test(<2 x half> %a, <2 x float> %b, <2 x float> %c) {
entry:
  %fpext = fpext <2 x half> %a to <2 x float>
  %fma = call <2 x float> @llvm.fma.v2f32(<2 x float> %fpext, <2 x float> %b, <2 x float> %c)
  ret <2 x float> %fma
}

declare <2 x float> @llvm.fma.v2f32(<2 x float>, <2 x float>, <2 x float>)
