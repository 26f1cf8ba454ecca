; VERDICT: crash
; SIGNATURE: unable to translate instruction: call
; SYMPTOM: unable to translate instruction: call
; PASS: IRTranslator
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1012 -global-isel < %s

define void @test() {
entry:
  call void asm sideeffect "; $0", "A"(i16 26)
  ret void
}
