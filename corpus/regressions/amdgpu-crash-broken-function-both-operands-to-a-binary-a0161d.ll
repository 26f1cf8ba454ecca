; VERDICT: crash
; SIGNATURE: Broken function: Both operands to a binary operator are not of the same type
; SYMPTOM: Broken function: Both operands to a binary operator are not of the same type
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define <4 x i24> @test(<4 x i24> %a) {
entry:
  %alloca = alloca [4 x i32], align 16, addrspace(5)
  call void @llvm.memset.p5.i64(ptr addrspace(5) %alloca, i8 1, i64 16, i1 false)
  %load = load <4 x i24>, ptr addrspace(5) %alloca, align 16
  %add = add <4 x i24> %a, %load
  ret <4 x i24> %add
}

declare void @llvm.memset.p5.i64(ptr addrspace(5), i8, i64, i1)
