; VERDICT: crash
; SIGNATURE: Cannot select: any_extend
; SYMPTOM: Cannot select: any_extend
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define <1 x i48> @test(<1 x i48> %a, <1 x i48> %b) {
entry:
  %add = add <1 x i48> %a, %b
  ret <1 x i48> %add
}
