; VERDICT: crash
; SIGNATURE: Cannot scavenge register in FI elimination
; SYMPTOM: Cannot scavenge register in FI elimination
; PASS: Prologue/Epilogue Insertion & Frame Finalization
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=+enable-flat-scratch -O0 < %s

define amdgpu_kernel void @test(i32 %a, <16 x i64> %b, ptr addrspace(1) %ptr, <2 x i32> %c, ptr addrspace(1) %ptr1, <4 x i32> %d, ptr addrspace(1) %ptr2, i32 %e, ptr addrspace(1) %ptr3, <8 x i64> %f, ptr addrspace(1) %ptr4, <8 x i64> %g, ptr addrspace(1) %ptr5, <8 x i64> %h, ptr addrspace(1) %ptr6) {
entry:
  %alloca = alloca <2 x i32>, align 16, addrspace(5)
  store i32 %a, ptr addrspace(5) %alloca, align 4
  store <16 x i64> %b, ptr addrspace(1) %ptr, align 128
  store <2 x i32> %c, ptr addrspace(1) %ptr1, align 8
  store <4 x i32> %d, ptr addrspace(1) %ptr2, align 16
  store i32 %e, ptr addrspace(1) %ptr3, align 4
  store <8 x i64> %f, ptr addrspace(1) %ptr4, align 64
  store <8 x i64> %g, ptr addrspace(1) %ptr5, align 64
  store <8 x i64> %h, ptr addrspace(1) %ptr6, align 64
  ret void
}
