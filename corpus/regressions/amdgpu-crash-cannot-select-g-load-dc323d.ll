; VERDICT: crash
; SIGNATURE: cannot select: G_LOAD
; SYMPTOM: cannot select: G_LOAD
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+real-true16 -global-isel < %s

define amdgpu_kernel void @test(ptr addrspace(1) %ptr, ptr addrspace(1) %ptr1) {
entry:
  %load = load i16, ptr addrspace(1) %ptr, align 2
  store i16 %load, ptr addrspace(1) %ptr1, align 2
  ret void
}
