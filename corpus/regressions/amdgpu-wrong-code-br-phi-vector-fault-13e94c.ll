; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu fault [br, phi, vector]
; SYMPTOM: wrong-code: amdgpu fault
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 < %s

define <16 x i64> @test(<16 x i64> %a, <16 x i64> %b, i1 %cond, i1 %cond1) {
entry:
  br label %bb

bb:
  %phi = phi <16 x i64> [ %a, %bb ], [ %b, %bb1 ], [ %b, %entry ]
  br i1 %cond, label %bb, label %bb1

bb1:
  br i1 %cond1, label %bb, label %exit

exit:
  ret <16 x i64> %phi
}
