; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_CONSTANT_FOLD_BARRIER
; SYMPTOM: unable to legalize instruction: G_CONSTANT_FOLD_BARRIER
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s

define float @test(i1 %cond, i32 %a, float %b) {
entry:
  br i1 %cond, label %exit, label %bb

bb:
  br i1 true, label %exit1, label %exit

exit:
  %phi = phi i32 [ 0, %entry ], [ %a, %bb ]
  %cast = bitcast i32 %phi to float
  ret float %cast

exit1:
  ret float %b
}
