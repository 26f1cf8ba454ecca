; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define float @test(float %a) {
entry:
  %floor = call float @llvm.floor.f32(float %a)
  %fsub = fsub float %a, %floor
  %minnum = call float @llvm.minnum.f32(float %fsub, float 0x3FEFFFFFE0000000)
  %cmp = fcmp uno float %a, 0.000000e+00
  %select = select i1 %cmp, float %a, float %minnum
  ret float %select
}

declare float @llvm.floor.f32(float)

declare float @llvm.minnum.f32(float, float)
