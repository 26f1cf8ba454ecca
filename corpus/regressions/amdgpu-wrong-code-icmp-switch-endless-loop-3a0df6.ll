; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu endless loop [icmp, switch]
; SYMPTOM: wrong-code: amdgpu endless loop
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define void @test(i1 %cond, i32 %a, i1 %cond1, i32 %b, i32 %c, i32 %d) {
entry:
  br i1 %cond, label %bb3, label %bb

bb:
  switch i32 %a, label %bb1 [
  ]

bb1:
  br label %bb2

bb2:
  br i1 %cond1, label %bb, label %bb3

bb3:
  %phi = phi i32 [ %b, %entry ], [ %c, %bb2 ]
  %cmp = icmp eq i32 %phi, %d
  br i1 %cmp, label %bb2, label %exit

exit:
  ret void
}
