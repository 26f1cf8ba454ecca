; VERDICT: crash
; SIGNATURE: ran out of registers during register allocation
; SYMPTOM: ran out of registers during register allocation
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define <8 x i64> @test(i32 %a, <8 x i64> %b, i1 %cond, <8 x i64> %c, ptr %ptr, <8 x i64> %d) {
entry:
  switch i32 %a, label %bb [
    i32 3, label %exit1
    i32 2, label %bb1
  ]

bb:
  call void @callee(<8 x i64> %b)
  br label %exit1

bb1:
  br i1 %cond, label %exit, label %bb2

exit:
  %shuffle = shufflevector <8 x i64> %b, <8 x i64> %c, <8 x i32> <i32 15, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>
  ret <8 x i64> %shuffle

bb2:
  store <8 x i64> %b, ptr %ptr, align 64
  br label %exit1

exit1:
  ret <8 x i64> %d
}

declare void @callee(<8 x i64>)
