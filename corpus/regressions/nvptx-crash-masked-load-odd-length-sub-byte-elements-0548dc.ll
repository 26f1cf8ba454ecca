; VERDICT: crash
; SIGNATURE: Do not know how to scalarize the result of this operator [masked.load, odd length, sub-byte elements, vector]
; SYMPTOM: Do not know how to scalarize the result of this operator
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 < %s

define <3 x i32> @test(ptr %ptr, <3 x i32> %a) {
entry:
  %load = call <3 x i32> @llvm.masked.load.v3i32.p0(ptr align 16 %ptr, <3 x i1> <i1 false, i1 true, i1 false>, <3 x i32> %a)
  ret <3 x i32> %load
}

declare <3 x i32> @llvm.masked.load.v3i32.p0(ptr, <3 x i1>, <3 x i32>)
