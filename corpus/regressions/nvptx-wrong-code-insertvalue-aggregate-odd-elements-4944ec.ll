; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [insertvalue, aggregate, odd elements passed, odd length, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define { <5 x i24>, i32 } @test(i32 %a) {
entry:
  %ins = insertvalue { <5 x i24>, i32 } zeroinitializer, i32 %a, 1
  ret { <5 x i24>, i32 } %ins
}
