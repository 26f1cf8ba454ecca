; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [atomic load] in dead-mi-elimination
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: dead-mi-elimination
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define amdgpu_kernel void @test(ptr addrspace(1) %ptr, ptr %ptr1, i1 %cond, ptr %ptr2) {
entry:
  %load = load i16, ptr addrspace(1) %ptr, align 2
  %load1 = load atomic i16, ptr %ptr1 seq_cst, align 2
  br i1 %cond, label %bb, label %exit

bb:
  unreachable

exit:
  %gep = getelementptr i8, ptr %ptr2, i32 14
  store i16 %load, ptr %gep, align 2
  %gep1 = getelementptr i8, ptr %ptr2, i32 16
  store i16 %load1, ptr %gep1, align 2
  ret void
}
