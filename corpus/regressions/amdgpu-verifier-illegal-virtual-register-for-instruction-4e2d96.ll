; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at S_NOT after Instruction Selection
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at S_NOT after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define amdgpu_kernel void @test(ptr addrspace(1) %ptr, i64 %a, i64 %b, ptr addrspace(1) %ptr1) {
entry:
  %load = load volatile i64, ptr addrspace(1) %ptr, align 8
  %xor = xor i64 %a, %load
  %xor1 = xor i64 %xor, -1
  %add = add i64 %load, %b
  %xor2 = xor i64 %xor1, %add
  store i64 %xor2, ptr addrspace(1) %ptr1, align 8
  ret void
}
