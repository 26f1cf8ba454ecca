; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [br, phi, GlobalISel, inreg]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

define i32 @test(i1 %cond, i32 inreg %a) {
entry:
  br i1 %cond, label %bb, label %exit

bb:
  br label %exit

exit:
  %phi = phi i32 [ %a, %entry ], [ 0, %bb ]
  ret i32 %phi
}
