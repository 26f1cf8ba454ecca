; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [vector.insert, odd length, sub-byte elements, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define void @test(<16 x i32> %a, ptr %ptr) {
entry:
  %trunc = trunc <16 x i32> %a to <16 x i1>
  %insert = call <16 x i1> @llvm.vector.insert.v16i1.v3i1(<16 x i1> %trunc, <3 x i1> zeroinitializer, i64 12)
  store <16 x i1> %insert, ptr %ptr, align 2
  ret void
}

declare <16 x i1> @llvm.vector.insert.v16i1.v3i1(<16 x i1>, <3 x i1>, i64)
