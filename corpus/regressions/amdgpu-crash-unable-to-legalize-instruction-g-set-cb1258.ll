; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_SET_ROUNDING
; SYMPTOM: unable to legalize instruction: G_SET_ROUNDING
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel < %s

define void @test(i32 %a) {
entry:
  call void @llvm.set.rounding(i32 %a)
  ret void
}

declare void @llvm.set.rounding(i32)
