; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [sitofp/uitofp, bfloat]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define bfloat @test(i32 %a) {
entry:
  %uitofp = uitofp i32 %a to bfloat
  ret bfloat %uitofp
}
