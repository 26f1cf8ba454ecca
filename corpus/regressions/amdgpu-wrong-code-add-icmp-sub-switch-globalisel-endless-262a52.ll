; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu endless loop [add, icmp, sub, switch, GlobalISel]
; SYMPTOM: wrong-code: amdgpu endless loop
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O0 -global-isel < %s

define void @test(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %a1, i32 %b1) {
entry:
  %cmp = icmp eq i32 %a, %b
  br i1 %cmp, label %bb2, label %bb

bb:
  br label %bb1

bb1:
  %sub = sub i32 %c, %d
  %add = add i32 %e, %f
  switch i32 %g, label %bb2 [
    i32 1, label %bb1
    i32 5, label %bb1
    i32 4, label %exit
  ]

bb2:
  %phi = phi i32 [ %sub, %bb1 ], [ %h, %entry ]
  %phi1 = phi i32 [ %add, %bb1 ], [ %a1, %entry ]
  %cmp1 = icmp sgt i32 %phi, %b1
  br i1 %cmp1, label %bb, label %exit

exit:
  ret void
}
