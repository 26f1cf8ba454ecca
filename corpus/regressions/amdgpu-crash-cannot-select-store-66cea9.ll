; VERDICT: crash
; SIGNATURE: Cannot select: store
; SYMPTOM: Cannot select: store
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define void @test(<2 x i32> %a, ptr %ptr) {
entry:
  %trunc = trunc <2 x i32> %a to <2 x i1>
  store <2 x i1> %trunc, ptr %ptr, align 1
  ret void
}
