; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fptosi/fptoui]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define i1 @test(float %a) {
entry:
  %fptoui = fptoui float %a to i1
  ret i1 %fptoui
}
