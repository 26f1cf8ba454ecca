; VERDICT: assembler
; SIGNATURE: llvm-mc: invalid operand for instruction in v_*
; SYMPTOM: llvm-mc: invalid operand for instruction in v_*
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define amdgpu_kernel void @test(i64 %a, i64 %b, i64 %c, ptr %ptr) {
entry:
  %update = call i64 @llvm.amdgcn.update.dpp.i64(i64 %a, i64 %b, i32 275, i32 15, i32 15, i1 true)
  %add = add i64 %update, %c
  store i64 %add, ptr %ptr, align 8
  ret void
}

declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)
