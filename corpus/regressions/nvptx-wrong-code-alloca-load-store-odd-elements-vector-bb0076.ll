; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [alloca, load, store, odd elements, vector] in early-cse
; SYMPTOM: wrong-code: nvptx wrong value
; PASS: early-cse
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define void @test(ptr %ptr) {
entry:
  %alloca = alloca <4 x i32>, align 16
  store <4 x i32> splat (i32 1), ptr %alloca, align 16
  %load = load <2 x i48>, ptr %alloca, align 16
  store <2 x i48> %load, ptr %ptr, align 16
  ret void
}
