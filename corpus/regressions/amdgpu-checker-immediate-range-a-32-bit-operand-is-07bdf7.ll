; VERDICT: checker
; SIGNATURE: immediate range: a 32-bit operand is spelled zero-extended after si-fold-operands
; SYMPTOM: immediate range: a 32-bit operand is spelled zero-extended after si-fold-operands
; PASS: SI Fold Operands
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 < %s

define <64 x i16> @test(<64 x i16> %a) {
entry:
  %add = add <64 x i16> %a, <i16 2048, i16 -10256, i16 2, i16 15614, i16 1, i16 -2048, i16 -10168, i16 -21014, i16 25632, i16 -256, i16 -15579, i16 -1, i16 25847, i16 511, i16 1534, i16 6, i16 8063, i16 2047, i16 -1375, i16 64, i16 7, i16 31743, i16 127, i16 14412, i16 1028, i16 -12272, i16 6, i16 9757, i16 31, i16 -16, i16 257, i16 4, i16 -18510, i16 -16532, i16 2, i16 27888, i16 4, i16 18239, i16 16705, i16 2048, i16 -32768, i16 64, i16 9, i16 32517, i16 7, i16 2, i16 -1, i16 -32768, i16 -9680, i16 2, i16 2, i16 1, i16 9, i16 128, i16 -256, i16 15360, i16 -1, i16 15872, i16 23004, i16 27441, i16 7, i16 2, i16 -16, i16 -14175>
  ret <64 x i16> %add
}
