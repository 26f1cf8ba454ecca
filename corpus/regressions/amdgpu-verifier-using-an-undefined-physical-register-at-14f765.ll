; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at S_CSELECT after Instruction Selection
; SYMPTOM: Bad machine code: Using an undefined physical register at S_CSELECT after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs < %s

define <4 x float> @test(float %a, float %b, half %c, half %d, <8 x i32> %e, <4 x i32> %f) {
entry:
  %image = call <4 x float> @llvm.amdgcn.image.sample.d.1darray.v4f32.f32.f16.v8i32.v4i32(i32 15, float %a, float %b, half %c, half %d, <8 x i32> %e, <4 x i32> %f, i1 false, i32 0, i32 2)
  %s = call i1 @llvm.amdgcn.s.barrier.signal.isfirst(i32 -1)
  ret <4 x float> %image
}

declare <4 x float> @llvm.amdgcn.image.sample.d.1darray.v4f32.f32.f16.v8i32.v4i32(i32, float, float, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)

declare i1 @llvm.amdgcn.s.barrier.signal.isfirst(i32)
