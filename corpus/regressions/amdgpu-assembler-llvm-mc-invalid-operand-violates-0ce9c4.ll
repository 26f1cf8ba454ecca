; VERDICT: assembler
; SIGNATURE: llvm-mc: invalid operand (violates constant bus restrictions) in v_*
; SYMPTOM: llvm-mc: invalid operand (violates constant bus restrictions) in v_*
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define amdgpu_kernel void @test(ptr addrspace(4) %ptr, i64 %a, ptr %ptr1) {
entry:
  %cast = addrspacecast ptr addrspace(4) %ptr to ptr
  %load = load i64, ptr %cast, align 8
  %shl = shl i64 %load, %a
  store i64 %shl, ptr %ptr1, align 8
  ret void
}
