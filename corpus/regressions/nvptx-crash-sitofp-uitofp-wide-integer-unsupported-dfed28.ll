; VERDICT: crash
; SIGNATURE: unsupported library call operation [sitofp/uitofp, wide integer]
; SYMPTOM: unsupported library call operation
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define float @test(i128 %a) {
entry:
  %uitofp = uitofp i128 %a to float
  ret float %uitofp
}
