; VERDICT: crash
; SIGNATURE: Cannot select: fcopysign
; SYMPTOM: Cannot select: fcopysign
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define half @test(bfloat %a, float %b) {
entry:
  %fpext = fpext bfloat %a to float
  %copysign = call float @llvm.copysign.f32(float %b, float %fpext)
  %fptrunc = fptrunc float %copysign to half
  ret half %fptrunc
}

declare float @llvm.copysign.f32(float, float)
