; VERDICT: crash
; SIGNATURE: Cannot select: and
; SYMPTOM: Cannot select: and
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define void @test(<2 x i32> %a, ptr %ptr) {
entry:
  %trunc = trunc <2 x i32> %a to <2 x i1>
  store <2 x i1> %trunc, ptr %ptr, align 1
  ret void
}
