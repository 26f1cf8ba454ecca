; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu endless loop [add, icmp]
; SYMPTOM: wrong-code: amdgpu endless loop
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0 < %s

define void @test(i1 %cond, i32 %a, i32 %b, i32 %c, i32 %d, i1 %cond1) {
entry:
  br i1 %cond, label %bb1, label %bb

bb:
  %phi = phi i32 [ %a, %entry ], [ %add, %bb ], [ %d, %bb1 ]
  %add = add i32 %phi, %b
  %cmp = icmp eq i32 %add, %c
  br i1 %cmp, label %bb, label %bb1

bb1:
  br i1 %cond1, label %bb, label %exit

exit:
  ret void
}
