; VERDICT: crash
; SIGNATURE: unsupported library call operation [fptosi/fptoui, wide integer]
; SYMPTOM: unsupported library call operation
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define i128 @test(float %a) {
entry:
  %sat = call i128 @llvm.fptoui.sat.i128.f32(float %a)
  ret i128 %sat
}

declare i128 @llvm.fptoui.sat.i128.f32(float)
