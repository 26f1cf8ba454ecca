; VERDICT: crash
; SIGNATURE: cannot select: G_PHI
; SYMPTOM: cannot select: G_PHI
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -global-isel < %s

define amdgpu_kernel void @test(i1 %cond, i32 %a, i32 %b, i32 %c) {
entry:
  br i1 %cond, label %bb1, label %bb

bb:
  %phi = phi i32 [ %a, %entry ], [ %b, %bb1 ]
  %cmp = icmp eq i32 %phi, %c
  br i1 %cmp, label %exit, label %bb1

bb1:
  br label %bb

exit:
  ret void
}
