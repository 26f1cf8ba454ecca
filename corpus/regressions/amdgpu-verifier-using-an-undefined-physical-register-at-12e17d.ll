; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at V_SUBB after Instruction Selection
; SYMPTOM: Bad machine code: Using an undefined physical register at V_SUBB after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -verify-machineinstrs < %s

define amdgpu_kernel void @test(i8 %a, i32 %b, i256 %c, ptr %ptr) {
entry:
  %alloca = alloca [4 x <2 x i32>], align 16, addrspace(5)
  call void @llvm.memset.p5.i64(ptr addrspace(5) %alloca, i8 %a, i64 64, i1 false)
  %gep = getelementptr i8, ptr addrspace(5) %alloca, i32 16
  store i32 %b, ptr addrspace(5) %gep, align 4
  %load = load i256, ptr addrspace(5) %alloca, align 8
  %sub = sub i256 %c, %load
  store i256 %sub, ptr %ptr, align 8
  ret void
}

declare void @llvm.memset.p5.i64(ptr addrspace(5), i8, i64, i1)
