; VERDICT: verifier
; SIGNATURE: Bad machine code: Virtual register does not match instruction constraint at S_BFE after RegBankSelect
; SYMPTOM: Bad machine code: Virtual register does not match instruction constraint at S_BFE after RegBankSelect
; PASS: RegBankSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel -verify-machineinstrs < %s

define amdgpu_kernel void @test(i32 %a, i32 %b, i32 %c, i32 %d, ptr %ptr) {
entry:
  %alloca = alloca [2 x i32], align 4, addrspace(5)
  %ubfe = call i32 @llvm.amdgcn.ubfe.i32(i32 %a, i32 %b, i32 %c)
  %mul = call i32 @llvm.amdgcn.mul.u24.i32(i32 %d, i32 %ubfe)
  %gep = getelementptr i32, ptr addrspace(5) %alloca, i32 %mul
  store i32 %a, ptr addrspace(5) %gep, align 4
  %load = load i32, ptr addrspace(5) %alloca, align 4
  store i32 %load, ptr %ptr, align 4
  ret void
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)

declare i32 @llvm.amdgcn.mul.u24.i32(i32, i32)
