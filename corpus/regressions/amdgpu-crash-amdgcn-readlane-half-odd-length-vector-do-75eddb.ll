; VERDICT: crash
; SIGNATURE: Do not know how to widen the result of this operator [amdgcn.readlane, half, odd length, vector]
; SYMPTOM: Do not know how to widen the result of this operator
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define <12 x half> @test(<12 x half> %a, i32 %b) {
entry:
  %readlane = call <12 x half> @llvm.amdgcn.readlane.v12f16(<12 x half> %a, i32 %b)
  ret <12 x half> %readlane
}

declare <12 x half> @llvm.amdgcn.readlane.v12f16(<12 x half>, i32)
