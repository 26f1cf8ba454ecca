; VERDICT: crash
; SIGNATURE: cannot select: G_SELECT
; SYMPTOM: cannot select: G_SELECT
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -global-isel < %s

define ptr addrspace(7) @test(i1 %cond, ptr addrspace(7) %ptr, ptr addrspace(7) %ptr1) {
entry:
  %select = select i1 %cond, ptr addrspace(7) %ptr, ptr addrspace(7) %ptr1
  ret ptr addrspace(7) %select
}
