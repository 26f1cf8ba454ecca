; VERDICT: crash
; SIGNATURE: cannot select: G_SHL
; SYMPTOM: cannot select: G_SHL
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define <8 x i64> @test(i1 %cond) {
entry:
  %select = select i1 %cond, <8 x i64> <i64 4652649559058652327, i64 0, i64 -15, i64 2508640834255092620, i64 -2, i64 256, i64 -32769, i64 9223372036854775807>, <8 x i64> zeroinitializer
  ret <8 x i64> %select
}
