; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define float @test(float %a, float %b) {
entry:
  %minnum = call float @llvm.minnum.f32(float 0.000000e+00, float %a)
  %maxnum = call float @llvm.maxnum.f32(float %a, float 0.000000e+00)
  %minnum1 = call float @llvm.minnum.f32(float %maxnum, float %b)
  %maxnum1 = call float @llvm.maxnum.f32(float %minnum, float %minnum1)
  ret float %maxnum1
}

declare float @llvm.minnum.f32(float, float)

declare float @llvm.maxnum.f32(float, float)
