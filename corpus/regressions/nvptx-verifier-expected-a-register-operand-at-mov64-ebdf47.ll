; VERDICT: verifier
; SIGNATURE: Bad machine code: Expected a register operand. at MOV64_PARAM after Instruction Selection
; SYMPTOM: Bad machine code: Expected a register operand. at MOV64_PARAM after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 -verify-machineinstrs < %s

define ptr @test(ptr byval(i32) %ptr) {
entry:
  ret ptr %ptr
}
