; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_ZEXT
; SYMPTOM: unable to legalize instruction: G_ZEXT
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O1 -global-isel < %s

define void @test(ptr %ptr) {
entry:
  %zext = zext <2 x i1> zeroinitializer to <2 x i8>
  store <2 x i8> %zext, ptr %ptr, align 2
  ret void
}
