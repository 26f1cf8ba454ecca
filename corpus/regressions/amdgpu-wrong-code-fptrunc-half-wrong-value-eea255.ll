; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fptrunc, half]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define half @test(float %a, float %b) {
entry:
  %fmul = fmul float %a, %b
  %fptrunc = fptrunc float %fmul to half
  ret half %fptrunc
}
