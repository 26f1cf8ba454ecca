; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [extractelement, store, GlobalISel, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel < %s

define amdgpu_kernel void @test(i32 %a, ptr %ptr, <8 x i64> %b, i32 %c, ptr %ptr1) {
entry:
  store i32 %a, ptr %ptr, align 4
  %elt = extractelement <8 x i64> %b, i32 %c
  store i64 %elt, ptr %ptr1, align 8
  ret void
}
