; VERDICT: verifier
; SIGNATURE: Bad machine code: Expected a register operand. at SHL64_ii after Instruction Selection
; SYMPTOM: Bad machine code: Expected a register operand. at SHL64_ii after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -verify-machineinstrs < %s

define void @test(ptr %ptr, ptr %ptr1) {
entry:
  call void @llvm.memset.p0.i64(ptr align 16 %ptr, i8 1, i64 64, i1 false)
  %gep = getelementptr i8, ptr %ptr, i32 12
  %load = load i64, ptr %gep, align 4
  store i64 %load, ptr %ptr1, align 8
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
