; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [copysign, fneg, GlobalISel, half]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define half @test(half %a, half %b) {
entry:
  %fneg = fneg half %a
  %copysign = call half @llvm.copysign.f16(half %b, half %fneg)
  ret half %copysign
}

declare half @llvm.copysign.f16(half, half)
