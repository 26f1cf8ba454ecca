; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at G_AMDGPU after AMDGPURegBankCombiner
; SYMPTOM: Bad machine code: Using an undefined physical register at G_AMDGPU after AMDGPURegBankCombiner
; PASS: AMDGPURegBankCombiner
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel -verify-machineinstrs < %s

define i32 @test(i32 %a) {
entry:
  call void @callee(i32 0)
  %smax = call i32 @llvm.smax.i32(i32 %a, i32 0)
  %smin = call i32 @llvm.smin.i32(i32 %smax, i32 1)
  ret i32 %smin
}

declare void @callee(i32)

declare i32 @llvm.smax.i32(i32, i32)

declare i32 @llvm.smin.i32(i32, i32)
