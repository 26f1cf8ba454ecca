; VERDICT: crash
; SIGNATURE: Cannot select: bswap
; SYMPTOM: Cannot select: bswap
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define <2 x i32> @test(<2 x i32> %a) {
entry:
  %bswap = call <2 x i32> @llvm.bswap.v2i32(<2 x i32> %a)
  ret <2 x i32> %bswap
}

declare <2 x i32> @llvm.bswap.v2i32(<2 x i32>)
