; VERDICT: crash
; SIGNATURE: Broken function: Invalid InsertValueInst operands
; SYMPTOM: Broken function: Invalid InsertValueInst operands
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define ptr addrspace(7) @test(ptr addrspace(7) %ptr) {
entry:
  %load = load volatile <{ <1 x i32> }>, ptr addrspace(7) %ptr, align 1
  ret ptr addrspace(7) %ptr
}
