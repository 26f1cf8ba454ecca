; VERDICT: crash
; SIGNATURE: Do not know how to expand this operator's operand [store, odd elements passed, odd length, vector]
; SYMPTOM: Do not know how to expand this operator's operand
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define void @test(<3 x i43> %a, ptr %ptr) {
entry:
  store <3 x i43> %a, ptr %ptr, align 32
  ret void
}
