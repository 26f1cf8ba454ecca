; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [and/or/xor, GlobalISel, vector] in si-fold-operands
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: si-fold-operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

define <8 x i32> @test(<8 x i32> %a) {
entry:
  %or = or <8 x i32> %a, <i32 8, i32 7, i32 -15, i32 16777217, i32 2, i32 -2147483648, i32 1082130432, i32 -1>
  ret <8 x i32> %or
}
