; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at BUNDLE after SI post-RA bundler
; SYMPTOM: Bad machine code: Using an undefined physical register at BUNDLE after SI post-RA bundler
; PASS: SI post-RA bundler
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define void @test(<4 x i32> %a, i64 %b, ptr %ptr, ptr %ptr1, i32 %c, { i64, <3 x i128>, <4 x i32> } %d, { i64, <3 x i128>, <4 x i32> } %e, { i64, <3 x i128>, <4 x i32> } %f) {
entry:
  switch i64 %b, label %bb [
    i64 -4312676310340550399, label %exit
    i64 -17, label %bb1
  ]

bb:
  store i32 %c, ptr %ptr1, align 4
  br label %exit

bb1:
  switch i64 %b, label %bb2 [
    i64 -21789, label %bb5
    i64 65535, label %bb3
    i64 4752481335056102297, label %bb4
    i64 2147483648, label %bb3
  ]

bb2:
  br label %bb5

bb3:
  br label %bb5

bb4:
  %ins = insertvalue { i64, <3 x i128>, <4 x i32> } { i64 5, <3 x i128> splat (i128 -85034286217044079375784786278140084224), <4 x i32> <i32 1191182336, i32 -1082130432, i32 -8388608, i32 1056964608> }, <4 x i32> %a, 2
  br label %bb5

bb5:
  %phi = phi { i64, <3 x i128>, <4 x i32> } [ %f, %bb1 ], [ %e, %bb2 ], [ %ins, %bb4 ], [ %d, %bb3 ]
  store { i64, <3 x i128>, <4 x i32> } %phi, ptr %ptr, align 64
  br label %exit

exit:
  ret void
}
