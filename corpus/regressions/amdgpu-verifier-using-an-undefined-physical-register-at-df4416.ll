; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at S_CBRANCH after Instruction Selection
; SYMPTOM: Bad machine code: Using an undefined physical register at S_CBRANCH after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -verify-machineinstrs < %s

define i32 @test(i32 inreg %a, i32 %b, i1 %cond) {
entry:
  %cmp = icmp eq i32 %a, 0
  %wave = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 %b, i32 0)
  br i1 %cmp, label %bb, label %exit

bb:
  br i1 %cond, label %bb, label %exit

exit:
  ret i32 %wave
}

declare i32 @llvm.amdgcn.wave.reduce.xor.i32(i32, i32)
