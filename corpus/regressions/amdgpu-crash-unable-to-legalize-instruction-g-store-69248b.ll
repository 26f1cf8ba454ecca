; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_STORE
; SYMPTOM: unable to legalize instruction: G_STORE
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define void @test(<8 x i7> %a, ptr %ptr) {
entry:
  store <8 x i7> %a, ptr %ptr, align 8
  ret void
}
