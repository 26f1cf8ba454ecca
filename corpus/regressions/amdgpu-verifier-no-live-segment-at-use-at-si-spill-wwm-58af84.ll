; VERDICT: verifier
; SIGNATURE: Bad machine code: No live segment at use at SI_SPILL_WWM after Greedy Register Allocator
; SYMPTOM: Bad machine code: No live segment at use at SI_SPILL_WWM after Greedy Register Allocator
; PASS: Greedy Register Allocator
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define { [4 x i64], i1, i1 } @test({ [4 x i64], i1, i1 } %a, i32 %b, { [4 x i64], i1, i1 } %c, { [4 x i64], i1, i1 } %d, ptr %ptr, i32 %e, { [4 x i64], i1, i1 } %f, i32 %g, i1 %cond, i32 %h) #0 {
entry:
  switch i32 %e, label %bb4 [
    i32 5, label %bb
    i32 4, label %exit
  ]

bb:
  switch i32 %g, label %bb1 [
    i32 3, label %bb
    i32 2, label %exit
  ]

bb1:
  store { [4 x i64], i1, i1 } %f, ptr %ptr, align 8
  br label %bb3

bb2:
  br i1 %cond, label %exit, label %bb3

bb3:
  switch i32 %h, label %exit [
    i32 1, label %bb
    i32 2, label %bb2
    i32 3, label %bb
  ]

bb4:
  unreachable

exit:
  %phi = phi { [4 x i64], i1, i1 } [ %a, %entry ], [ %f, %bb ], [ %c, %bb3 ], [ %d, %bb2 ]
  call void @callee()
  ret { [4 x i64], i1, i1 } %phi
}

declare void @callee()

attributes #0 = { "amdgpu-waves-per-eu"="8" }
