; VERDICT: verifier
; SIGNATURE: Bad machine code: Virtual register defs don't dominate all uses. after RegBankSelect
; SYMPTOM: Bad machine code: Virtual register defs don't dominate all uses. after RegBankSelect
; PASS: RegBankSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1031 -global-isel -verify-machineinstrs < %s

define void @test({ <3 x i16>, <3 x i32> } %a, ptr %ptr, ptr %ptr1) {
entry:
  %call = call { <3 x i16>, <3 x i32> } %ptr({ <3 x i16>, <3 x i32> } %a)
  store { <3 x i16>, <3 x i32> } %call, ptr %ptr1, align 16
  ret void
}
