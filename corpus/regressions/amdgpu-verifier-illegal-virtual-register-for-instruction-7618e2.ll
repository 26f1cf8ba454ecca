; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at S_LSHL after InstructionSelect
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at S_LSHL after InstructionSelect
; PASS: InstructionSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel -verify-machineinstrs < %s

define <4 x i16> @test(i64 %a, i64 %b, <4 x i32> %c) {
entry:
  %mfma = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 %a, i64 %b, <4 x i32> %c, i32 0, i32 0, i32 0)
  %trunc = trunc <4 x i32> %mfma to <4 x i16>
  ret <4 x i16> %trunc
}

declare <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64, i64, <4 x i32>, i32, i32, i32)
