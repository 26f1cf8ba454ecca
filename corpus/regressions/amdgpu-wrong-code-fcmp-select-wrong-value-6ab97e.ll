; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fcmp, select]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define float @test(float %a, float %b) {
entry:
  %cmp = fcmp one float %a, 0x4170000000000000
  %select = select i1 %cmp, float %b, float 0x4170000000000000
  ret float %select
}
