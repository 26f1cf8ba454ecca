; VERDICT: crash
; SIGNATURE: Do not know how to expand this operator's operand [add, odd elements passed, vector, wide integer]
; SYMPTOM: Do not know how to expand this operator's operand
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define <2 x i72> @test(<2 x i72> %a, <2 x i72> %b) {
entry:
  %add = add <2 x i72> %a, %b
  ret <2 x i72> %add
}
