; VERDICT: crash
; SIGNATURE: Broken function: trunc source and destination must both be a vector or neither
; SYMPTOM: Broken function: trunc source and destination must both be a vector or neither
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define amdgpu_kernel void @test(ptr addrspace(4) byref(i32) %ptr, ptr %ptr1) {
entry:
  %gep = getelementptr i8, ptr addrspace(4) %ptr, i64 1
  %load = load <2 x i1>, ptr addrspace(4) %gep, align 1
  store <2 x i1> %load, ptr %ptr1, align 1
  ret void
}
