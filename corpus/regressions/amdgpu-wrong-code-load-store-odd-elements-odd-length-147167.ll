; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [load, store, odd elements, odd length, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define void @test(ptr %ptr, ptr %ptr1) {
entry:
  %load = load <12 x i12>, ptr %ptr, align 32
  store <12 x i12> %load, ptr %ptr1, align 32
  ret void
}
