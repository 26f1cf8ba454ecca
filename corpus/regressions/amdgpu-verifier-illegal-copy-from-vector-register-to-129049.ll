; VERDICT: verifier
; SIGNATURE: Bad machine code: illegal copy from vector register to SGPR at COPY after Two-Address instruction pass
; SYMPTOM: Bad machine code: illegal copy from vector register to SGPR at COPY after Two-Address instruction pass
; PASS: Two-Address instruction pass
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs < %s

define void @test(<3 x i32> %a) {
entry:
  %call = call <3 x i32> asm sideeffect "", "={s[12:14]},0"(<3 x i32> %a)
  ret void
}
