; VERDICT: crash
; SIGNATURE: Do not know how to promote this operator's operand [zext, odd elements passed, odd length, vector]
; SYMPTOM: Do not know how to promote this operator's operand
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define <3 x i32> @test(<3 x i24> %a) {
entry:
  %zext = zext <3 x i24> %a to <3 x i32>
  ret <3 x i32> %zext
}
