; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [br, phi, GlobalISel]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel < %s

define i32 @test(i1 %cond) {
entry:
  br i1 %cond, label %exit, label %bb

bb:
  br label %exit

exit:
  %phi = phi i32 [ 1, %entry ], [ 0, %bb ]
  ret i32 %phi
}
