; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at V_SUB after Instruction Selection
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at V_SUB after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s

define i32 @test(i32 inreg %a, i32 inreg %b) {
entry:
  %cmp = icmp eq i32 %a, 0
  %zext = zext i1 %cmp to i32
  %sub = sub i32 %zext, %b
  %abs = call i32 @llvm.abs.i32(i32 %sub, i1 false)
  ret i32 %abs
}

declare i32 @llvm.abs.i32(i32, i1)
