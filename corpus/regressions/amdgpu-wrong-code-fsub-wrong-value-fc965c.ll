; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fsub]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define float @test(float %a, float %b) {
entry:
  %fsub = fsub float 0.000000e+00, %a
  %fadd = fadd float %b, %fsub
  ret float %fadd
}
