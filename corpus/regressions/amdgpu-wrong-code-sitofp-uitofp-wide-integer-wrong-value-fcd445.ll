; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [sitofp/uitofp, wide integer] in expand-ir-insts
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: expand-ir-insts
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define float @test(i256 %a) {
entry:
  %sitofp = sitofp i256 %a to float
  ret float %sitofp
}
