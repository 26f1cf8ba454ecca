; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [zext, buffer pointer]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define i32 @test(i64 %a, i32 %b, ptr %ptr, i32 %c, ptr addrspace(7) %ptr1, i32 %d, i32 %e, i32 %f, i32 %g, ptr addrspace(7) %ptr2, ptr %ptr3, ptr %ptr4, ptr %ptr5, ptr %ptr6, i32 %h, ptr %ptr7, i1 %cond) {
entry:
  %zext = zext i1 %cond to i32
  ret i32 %zext
}
