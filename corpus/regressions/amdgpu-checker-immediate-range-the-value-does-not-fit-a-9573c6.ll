; VERDICT: checker
; SIGNATURE: immediate range: the value does not fit a 16-bit operand after si-fold-operands
; SYMPTOM: immediate range: the value does not fit a 16-bit operand after si-fold-operands
; PASS: SI Fold Operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+real-true16 < %s

define void @test(ptr %ptr, i1 %cond) {
entry:
  call void @llvm.memset.p0.i64(ptr align 16 %ptr, i8 1, i64 64, i1 false)
  %load = load <16 x i8>, ptr %ptr, align 16
  br label %bb

bb:
  br i1 %cond, label %bb, label %exit

exit:
  call void @callee(<16 x i8> %load)
  ret void
}

declare void @callee(<16 x i8>)

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
