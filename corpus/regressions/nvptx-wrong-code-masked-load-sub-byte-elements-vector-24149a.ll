; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [masked.load, sub-byte elements, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define <2 x i32> @test(ptr %ptr, <2 x i32> %a) {
entry:
  %load = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 16 %ptr, <2 x i1> <i1 true, i1 false>, <2 x i32> %a)
  ret <2 x i32> %load
}

declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, <2 x i1>, <2 x i32>)
