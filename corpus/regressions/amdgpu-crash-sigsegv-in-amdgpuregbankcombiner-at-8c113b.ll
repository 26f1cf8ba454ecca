; VERDICT: crash
; SIGNATURE: SIGSEGV in AMDGPURegBankCombiner at AMDGPURegBankCombinerImpl::runCustomAction
; SYMPTOM: SIGSEGV in AMDGPURegBankCombiner at AMDGPURegBankCombinerImpl::runCustomAction
; PASS: AMDGPURegBankCombiner
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -global-isel < %s

define float @test(float %a, float %b) {
entry:
  %maximum = call float @llvm.maximum.f32(float %a, float %b)
  %maxnum = call float @llvm.maxnum.f32(float %maximum, float 0.000000e+00)
  %minnum = call float @llvm.minnum.f32(float %maxnum, float 1.000000e+00)
  ret float %minnum
}

declare float @llvm.maxnum.f32(float, float)

declare float @llvm.maximum.f32(float, float)

declare float @llvm.minnum.f32(float, float)
