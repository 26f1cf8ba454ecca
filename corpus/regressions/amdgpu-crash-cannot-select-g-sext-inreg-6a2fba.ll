; VERDICT: crash
; SIGNATURE: cannot select: G_SEXT_INREG
; SYMPTOM: cannot select: G_SEXT_INREG
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s

define i32 @test(i64 %a, i64 %b, <4 x i32> %c) {
entry:
  %mfma = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 %a, i64 %b, <4 x i32> %c, i32 0, i32 0, i32 0)
  %elt = extractelement <4 x i32> %mfma, i64 1
  %shl = shl i32 %elt, 1
  %ashr = ashr i32 %shl, 1
  ret i32 %ashr
}

declare <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64, i64, <4 x i32>, i32, i32, i32)
