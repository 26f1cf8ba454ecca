; VERDICT: crash
; SIGNATURE: Cannot select: fp_to_sint
; SYMPTOM: Cannot select: fp_to_sint
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define i1 @test(bfloat %a) {
entry:
  %fptosi = fptosi bfloat %a to i1
  ret i1 %fptosi
}
