; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at S_INDIRECT_REG_WRITE_MOVREL after InstructionSelect
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at S_INDIRECT_REG_WRITE_MOVREL after InstructionSelect
; PASS: InstructionSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -global-isel -verify-machineinstrs < %s

define amdgpu_kernel void @test(i32 %a, <2 x i64> %b, ptr %ptr) {
entry:
  %alloca = alloca [3 x <2 x i64>], align 16, addrspace(5)
  %gep = getelementptr <2 x i64>, ptr addrspace(5) %alloca, i32 %a
  store <2 x i64> %b, ptr addrspace(5) %gep, align 16
  %load = load <2 x i64>, ptr addrspace(5) %alloca, align 16
  store <2 x i64> %load, ptr %ptr, align 16
  ret void
}
