; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [load, shufflevector, trunc, GlobalISel, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s

define <2 x i16> @test(ptr %ptr) {
entry:
  %load = load <2 x i32>, ptr %ptr, align 8
  %trunc = trunc <2 x i32> %load to <2 x i16>
  %shuffle = shufflevector <2 x i16> %trunc, <2 x i16> %trunc, <2 x i32> <i32 3, i32 2>
  ret <2 x i16> %shuffle
}
