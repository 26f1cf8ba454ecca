; VERDICT: crash
; SIGNATURE: Broken function: PHINode should have one entry for each predecessor of its parent basic block
; SYMPTOM: Broken function: PHINode should have one entry for each predecessor of its parent basic block
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define i32 @test(i32 %a, i32 %b) {
entry:
  callbr void asm sideeffect "", "!i"()
          to label %bb [label %bb1]

bb:
  callbr void asm sideeffect "", "!i"()
          to label %bb1 [label %bb1]

bb1:
  %phi = phi i32 [ %a, %entry ], [ %b, %bb ], [ %b, %bb ]
  callbr void asm sideeffect "", "!i"()
          to label %exit [label %bb]

exit:
  ret i32 %phi
}
