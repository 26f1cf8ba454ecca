; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [minnum/maxnum]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define float @test(float %a, float %b) {
entry:
  %maxnum = call float @llvm.maxnum.f32(float %a, float 0.000000e+00)
  %minnum = call float @llvm.minnum.f32(float 0.000000e+00, float %a)
  %maxnum1 = call float @llvm.maxnum.f32(float %b, float %minnum)
  %minnum1 = call float @llvm.minnum.f32(float %maxnum1, float %maxnum)
  ret float %minnum1
}

declare float @llvm.maxnum.f32(float, float)

declare float @llvm.minnum.f32(float, float)
