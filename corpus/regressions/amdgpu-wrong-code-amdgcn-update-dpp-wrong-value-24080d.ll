; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [amdgcn.update.dpp] in si-fold-operands
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: si-fold-operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define amdgpu_kernel void @test(i64 %a, i64 %b, ptr %ptr, ptr %ptr1) {
entry:
  %update = call i64 @llvm.amdgcn.update.dpp.i64(i64 %a, i64 %b, i32 274, i32 15, i32 15, i1 true)
  %load = load i64, ptr %ptr, align 8
  %add = add i64 %update, %load
  store i64 %add, ptr %ptr1, align 8
  ret void
}

declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)
