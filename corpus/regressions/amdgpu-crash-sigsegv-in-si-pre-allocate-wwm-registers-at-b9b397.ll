; VERDICT: crash
; SIGNATURE: SIGSEGV in SI Pre-allocate WWM Registers at MCRegisterInfo::getCachedAliasesOf
; SYMPTOM: SIGSEGV in SI Pre-allocate WWM Registers at MCRegisterInfo::getCachedAliasesOf
; PASS: SI Pre-allocate WWM Registers
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define float @test(float %a, float %b, float %c, <8 x i32> %d, <4 x i32> %e) #0 {
entry:
  %image = call <4 x float> @llvm.amdgcn.image.gather4.l.2d.v4f32.f32.v8i32.v4i32(i32 1, float %a, float %b, float %c, <8 x i32> %d, <4 x i32> %e, i1 true, i32 0, i32 0)
  %reduce = call float @llvm.vector.reduce.fmin.v4f32(<4 x float> %image)
  %strict = call float @llvm.amdgcn.strict.wwm.f32(float %reduce)
  ret float %strict
}

declare <4 x float> @llvm.amdgcn.image.gather4.l.2d.v4f32.f32.v8i32.v4i32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)

declare float @llvm.vector.reduce.fmin.v4f32(<4 x float>)

declare float @llvm.amdgcn.strict.wwm.f32(float)

attributes #0 = { "amdgpu-waves-per-eu"="8" }
