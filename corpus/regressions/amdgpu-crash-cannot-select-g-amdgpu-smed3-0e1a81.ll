; VERDICT: crash
; SIGNATURE: cannot select: G_AMDGPU_SMED3
; SYMPTOM: cannot select: G_AMDGPU_SMED3
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define i32 @test(i32 %a) {
entry:
  %call = call i32 @callee(i32 0)
  %smin = call i32 @llvm.smin.i32(i32 %a, i32 1)
  %smax = call i32 @llvm.smax.i32(i32 %smin, i32 0)
  ret i32 %smax
}

declare i32 @llvm.smax.i32(i32, i32)

declare i32 @llvm.smin.i32(i32, i32)

declare i32 @callee(i32)
