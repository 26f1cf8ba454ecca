; VERDICT: verifier
; SIGNATURE: Bad machine code: Expected a non-register operand. at FDIV32ri after Instruction Selection
; SYMPTOM: Bad machine code: Expected a non-register operand. at FDIV32ri after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx85 -verify-machineinstrs < %s

define float @test(float %a) {
entry:
  %div = call float @llvm.nvvm.div.full.ftz(float %a, float 0.000000e+00)
  ret float %div
}

declare float @llvm.nvvm.div.full.ftz(float, float)
