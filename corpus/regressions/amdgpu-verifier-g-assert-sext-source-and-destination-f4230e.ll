; VERDICT: verifier
; SIGNATURE: Bad machine code: G_ASSERT_SEXT source and destination register classes must match at G_ASSERT_SEXT after RegBankSelect
; SYMPTOM: Bad machine code: G_ASSERT_SEXT source and destination register classes must match at G_ASSERT_SEXT after RegBankSelect
; PASS: RegBankSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel -verify-machineinstrs < %s

define i32 @test(i16 inreg signext %a) {
entry:
  %zext = zext i16 %a to i32
  %lshr = lshr i32 %zext, 1
  ret i32 %lshr
}
