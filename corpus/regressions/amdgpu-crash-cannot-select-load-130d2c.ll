; VERDICT: crash
; SIGNATURE: Cannot select: load
; SYMPTOM: Cannot select: load
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define amdgpu_kernel void @test(<1 x i59> %a, ptr %ptr) {
entry:
  %call = call <1 x i59> %ptr(<1 x i59> %a)
  ret void
}
