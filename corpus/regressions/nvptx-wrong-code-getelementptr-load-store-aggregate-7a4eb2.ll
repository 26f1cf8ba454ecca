; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [getelementptr, load, store, aggregate] in nvptx-lower-aggr-copies
; SYMPTOM: wrong-code: nvptx wrong value
; PASS: nvptx-lower-aggr-copies
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define void @test(ptr %ptr, i32 %a) {
entry:
  %gep = getelementptr i32, ptr %ptr, i32 %a
  %load = load [36 x i32], ptr %ptr, align 4
  store [36 x i32] %load, ptr %gep, align 4
  ret void
}
