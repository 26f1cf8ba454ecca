; VERDICT: verifier
; SIGNATURE: Bad machine code: No live segment at use at COPY after AMDGPU Pre-RA optimizations
; SYMPTOM: Bad machine code: No live segment at use at COPY after AMDGPU Pre-RA optimizations
; PASS: AMDGPU Pre-RA optimizations
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -verify-machineinstrs < %s

define <4 x float> @test(float %a, float %b, float %c, <4 x half> %d, <4 x half> %e, ptr %ptr) {
entry:
  %mfma = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %a, float %b, <16 x float> <float 0.000000e+00, float 0.000000e+00, float 2.000000e+00, float 3.000000e+00, float 0.000000e+00, float 0.000000e+00, float 2.000000e+00, float 2.000000e+00, float -1.000000e+00, float 0.000000e+00, float 0.000000e+00, float 3.000000e+00, float 0.000000e+00, float -1.000000e+00, float 1.000000e+00, float -1.000000e+00>, i32 0, i32 0, i32 0)
  %ins = insertelement <4 x float> zeroinitializer, float %c, i64 0
  %mfma1 = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half> %d, <4 x half> %e, <4 x float> %ins, i32 0, i32 0, i32 0)
  store <16 x float> %mfma, ptr %ptr, align 64
  ret <4 x float> %mfma1
}

declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x4f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)

declare <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float, float, <16 x float>, i32, i32, i32)
