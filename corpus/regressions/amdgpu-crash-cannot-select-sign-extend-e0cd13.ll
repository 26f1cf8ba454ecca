; VERDICT: crash
; SIGNATURE: Cannot select: sign_extend
; SYMPTOM: Cannot select: sign_extend
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define <5 x i32> @test(<5 x i64> %a, <5 x i64> %b) {
entry:
  %scmp = call <5 x i32> @llvm.scmp.v5i32.v5i64(<5 x i64> %a, <5 x i64> %b)
  ret <5 x i32> %scmp
}

declare <5 x i32> @llvm.scmp.v5i32.v5i64(<5 x i64>, <5 x i64>)
