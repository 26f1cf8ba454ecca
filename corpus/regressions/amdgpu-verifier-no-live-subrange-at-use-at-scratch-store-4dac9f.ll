; VERDICT: verifier
; SIGNATURE: Bad machine code: No live subrange at use at SCRATCH_STORE_SHORT_SADDR after Register Coalescer
; SYMPTOM: Bad machine code: No live subrange at use at SCRATCH_STORE_SHORT_SADDR after Register Coalescer
; PASS: Register Coalescer
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -verify-machineinstrs < %s

define <4 x i48> @test(<4 x i48> %a, <4 x i48> %b, <4 x i48> %c, i1 %cond, ptr %ptr) {
entry:
  br label %bb

bb:
  %phi = phi <4 x i48> [ %a, %entry ], [ %b, %bb ]
  %phi1 = phi <4 x i48> [ %a, %entry ], [ %shuffle, %bb ]
  %shuffle = shufflevector <4 x i48> %c, <4 x i48> %phi1, <4 x i32> <i32 0, i32 7, i32 6, i32 5>
  br i1 %cond, label %bb, label %exit

exit:
  store <4 x i48> %shuffle, ptr %ptr, align 32
  ret <4 x i48> %phi
}
