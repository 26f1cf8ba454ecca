; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at S_CSELECT after SI peephole optimizations
; SYMPTOM: Bad machine code: Using an undefined physical register at S_CSELECT after SI peephole optimizations
; PASS: SI peephole optimizations
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s

define amdgpu_kernel void @test(i64 %a, i64 %b, i32 %c, i32 %d, ptr %ptr) {
entry:
  %cmp = icmp uge i64 %a, %b
  %select = select i1 %cmp, i32 0, i32 %c
  br i1 %cmp, label %bb, label %exit

bb:
  br label %exit

exit:
  %phi = phi i32 [ %select, %entry ], [ %d, %bb ]
  store i32 %phi, ptr %ptr, align 4
  ret void
}
