; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [add, GlobalISel, odd length, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define amdgpu_kernel void @test(<3 x i16> %a, <3 x i16> %b, ptr %ptr) {
entry:
  %add = add <3 x i16> %a, %b
  store <3 x i16> %add, ptr %ptr, align 8
  ret void
}
