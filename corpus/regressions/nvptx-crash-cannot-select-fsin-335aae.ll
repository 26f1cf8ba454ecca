; VERDICT: crash
; SIGNATURE: Cannot select: fsin
; SYMPTOM: Cannot select: fsin
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_86 < %s

define float @test(float %a) {
entry:
  %sin = call float @llvm.sin.f32(float %a)
  ret float %sin
}

declare float @llvm.sin.f32(float)
