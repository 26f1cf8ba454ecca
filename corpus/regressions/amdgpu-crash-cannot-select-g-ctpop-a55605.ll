; VERDICT: crash
; SIGNATURE: cannot select: G_CTPOP
; SYMPTOM: cannot select: G_CTPOP
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s

define <4 x i32> @test(i64 %a, i64 %b, <4 x i32> %c) {
entry:
  %mfma = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 %a, i64 %b, <4 x i32> %c, i32 0, i32 0, i32 0)
  %ctpop = call <4 x i32> @llvm.ctpop.v4i32(<4 x i32> %mfma)
  ret <4 x i32> %ctpop
}

declare <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64, i64, <4 x i32>, i32, i32, i32)

declare <4 x i32> @llvm.ctpop.v4i32(<4 x i32>)
