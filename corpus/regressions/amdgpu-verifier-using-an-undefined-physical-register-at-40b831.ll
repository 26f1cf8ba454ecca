; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at S_ADDC after Prologue/Epilogue Insertion & Frame Finalization
; SYMPTOM: Bad machine code: Using an undefined physical register at S_ADDC after Prologue/Epilogue Insertion & Frame Finalization
; PASS: Prologue/Epilogue Insertion & Frame Finalization
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1031 -verify-machineinstrs < %s

define ptr addrspace(5) @test(i32 inreg %a) {
entry:
  %alloca = alloca i1, align 1, addrspace(5)
  %cmp = icmp eq i32 %a, 0
  %zext = zext i1 %cmp to i32
  %gep = getelementptr i1, ptr addrspace(5) %alloca, i32 %zext
  ret ptr addrspace(5) %gep
}
