; VERDICT: crash
; SIGNATURE: Cannot select: Constant
; SYMPTOM: Cannot select: Constant
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define <5 x float> @test(ptr %ptr) {
entry:
  %load = load <5 x half>, ptr %ptr, align 16
  %fpext = fpext <5 x half> %load to <5 x float>
  ret <5 x float> %fpext
}
