; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [sitofp/uitofp, bfloat]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define bfloat @test(i32 %a) {
entry:
  %uitofp = uitofp i32 %a to bfloat
  ret bfloat %uitofp
}
