; VERDICT: hang
; SIGNATURE: no result in AMDGPU DAG->DAG Pattern Instruction Selection [add, odd length, vector]
; SYMPTOM: no result in AMDGPU DAG->DAG Pattern Instruction Selection
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define <1 x i32> @test(<1 x i8> %a, <1 x i8> %b) {
entry:
  %add = add <1 x i8> %a, %b
  %zext = zext <1 x i8> %add to <1 x i32>
  ret <1 x i32> %zext
}
