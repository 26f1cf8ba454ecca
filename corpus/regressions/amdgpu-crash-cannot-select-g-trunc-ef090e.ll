; VERDICT: crash
; SIGNATURE: cannot select: G_TRUNC
; SYMPTOM: cannot select: G_TRUNC
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define <2 x i16> @test(i16 %a) {
entry:
  %ins = insertelement <2 x i16> zeroinitializer, i16 %a, i32 1
  ret <2 x i16> %ins
}
