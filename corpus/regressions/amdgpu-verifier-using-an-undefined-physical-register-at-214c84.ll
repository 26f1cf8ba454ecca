; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at BUNDLE after SI Insert Hard Clauses
; SYMPTOM: Bad machine code: Using an undefined physical register at BUNDLE after SI Insert Hard Clauses
; PASS: SI Insert Hard Clauses
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s

define amdgpu_kernel void @test(i32 %a, ptr addrspace(1) %ptr, ptr addrspace(1) %ptr1, ptr addrspace(1) %ptr2, ptr addrspace(1) %ptr3, ptr addrspace(1) %ptr4, ptr addrspace(1) %ptr5) {
entry:
  store i32 %a, ptr addrspace(1) %ptr, align 4
  %load = load i16, ptr addrspace(1) %ptr1, align 2
  %load1 = load i16, ptr addrspace(1) %ptr2, align 2
  store i32 %a, ptr addrspace(1) %ptr3, align 4
  store i16 %load, ptr addrspace(1) %ptr4, align 2
  %gep = getelementptr i8, ptr addrspace(1) %ptr4, i32 2
  store i16 %load1, ptr addrspace(1) %gep, align 2
  ret void
}
