; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at V_CNDMASK after Instruction Selection
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at V_CNDMASK after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s

define i1 @test(i32 %a, ptr %ptr, i32 %b, ptr %ptr1) {
entry:
  br label %bb

bb:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb1 ]
  store i32 %a, ptr %ptr, align 4
  %cmp = icmp eq i32 %phi, %b
  %zext = zext i1 %cmp to i32
  store i32 %zext, ptr %ptr1, align 4
  br label %bb1

bb1:
  %cmp1 = icmp eq i32 %phi, 0
  br i1 %cmp1, label %bb, label %exit

exit:
  ret i1 %cmp
}
