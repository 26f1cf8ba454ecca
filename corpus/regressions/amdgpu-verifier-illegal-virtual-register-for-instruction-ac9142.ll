; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at V_MOV after SI Whole Quad Mode
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at V_MOV after SI Whole Quad Mode
; PASS: SI Whole Quad Mode
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -verify-machineinstrs < %s

define amdgpu_kernel void @test(ptr %ptr, ptr addrspace(1) %ptr1) {
entry:
  %load = load i32, ptr %ptr, align 4
  %strict = call i32 @llvm.amdgcn.strict.wqm.i32(i32 %load)
  %gep = getelementptr i8, ptr addrspace(1) %ptr1, i32 48
  store i64 0, ptr addrspace(1) %gep, align 8
  %gep1 = getelementptr i8, ptr addrspace(1) %ptr1, i32 56
  store i32 %strict, ptr addrspace(1) %gep1, align 4
  ret void
}

declare i32 @llvm.amdgcn.strict.wqm.i32(i32)
