; VERDICT: crash
; SIGNATURE: cannot select: G_FABS
; SYMPTOM: cannot select: G_FABS
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s

define <4 x float> @test(<4 x half> %a, <4 x half> %b, <4 x float> %c) {
entry:
  %mfma = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %a, <4 x half> %b, <4 x float> %c, i32 0, i32 0, i32 0)
  %fabs = call <4 x float> @llvm.fabs.v4f32(<4 x float> %mfma)
  ret <4 x float> %fabs
}

declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)

declare <4 x float> @llvm.fabs.v4f32(<4 x float>)
