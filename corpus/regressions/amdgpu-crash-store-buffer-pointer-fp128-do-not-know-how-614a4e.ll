; VERDICT: crash
; SIGNATURE: Do not know how to soften this operator's operand [store, buffer pointer, fp128]
; SYMPTOM: Do not know how to soften this operator's operand
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define void @test(fp128 %a, ptr addrspace(7) %ptr) {
entry:
  store fp128 %a, ptr addrspace(7) %ptr, align 16
  ret void
}
