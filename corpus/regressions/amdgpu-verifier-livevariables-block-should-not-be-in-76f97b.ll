; VERDICT: verifier
; SIGNATURE: Bad machine code: LiveVariables: Block should not be in AliveBlocks after SI Optimize VGPR LiveRange
; SYMPTOM: Bad machine code: LiveVariables: Block should not be in AliveBlocks after SI Optimize VGPR LiveRange
; PASS: SI Optimize VGPR LiveRange
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs < %s

define i32 @test(i1 %cond, i32 %a, ptr %ptr, <2 x i32> %b, i1 %cond1, ptr %ptr1, <2 x i32> %c) {
entry:
  br i1 %cond, label %bb, label %bb1

bb:
  store i32 %a, ptr %ptr, align 4
  br label %exit

bb1:
  %ins = insertelement <2 x i32> %b, i32 %a, i32 0
  br label %bb2

bb2:
  store i1 %cond1, ptr %ptr1, align 1
  br label %exit

exit:
  %phi = phi <2 x i32> [ %c, %bb ], [ %ins, %bb2 ]
  %elt = extractelement <2 x i32> %phi, i32 1
  ret i32 %elt
}
