; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [fcmp, select]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_89 < %s

define float @test(float %a) {
entry:
  %cmp = fcmp ult float %a, 0.000000e+00
  %select = select i1 %cmp, float 0.000000e+00, float %a
  ret float %select
}
