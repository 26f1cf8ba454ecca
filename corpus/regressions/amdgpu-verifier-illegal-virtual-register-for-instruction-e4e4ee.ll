; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at S_SETREG after Instruction Selection
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at S_SETREG after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define void @test(<8 x i32> inreg %a, <2 x i32> inreg %b, <4 x i32> inreg %c, i32 inreg %d) {
entry:
  call void @llvm.amdgcn.s.setreg(i32 6145, i32 %d)
  ret void
}

declare void @llvm.amdgcn.s.setreg(i32, i32)
