; VERDICT: crash
; SIGNATURE: failed to annotate CFG
; SYMPTOM: failed to annotate CFG
; PASS: SI annotate control flow
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define void @test(i32 %a) {
entry:
  br label %bb

bb:
  br label %bb1

bb1:
  callbr void asm sideeffect "", "!i"()
          to label %bb2 [label %bb2]

bb2:
  switch i32 %a, label %exit [
    i32 1, label %bb1
    i32 2, label %bb
  ]

exit:
  ret void
}
