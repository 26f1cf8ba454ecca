; VERDICT: verifier
; SIGNATURE: Bad machine code: Expected a register operand. at APPLYPRIORITY after Instruction Selection
; SYMPTOM: Bad machine code: Expected a register operand. at APPLYPRIORITY after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 -mattr=+ptx88 -verify-machineinstrs < %s

define void @test(ptr %ptr) {
entry:
  call void @llvm.nvvm.applypriority.L2.evict.normal(ptr %ptr, i64 128)
  ret void
}

declare void @llvm.nvvm.applypriority.L2.evict.normal(ptr, i64)
