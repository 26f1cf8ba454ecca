; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx fault [aggregate, odd width]
; SYMPTOM: wrong-code: nvptx fault
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define { i4 } @test({ i4 } %a) {
entry:
  ret { i4 } %a
}
