; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [and/or/xor, GlobalISel]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel < %s

define i32 @test(i32 %a, i32 %b, i32 %c) {
entry:
  %or = or i32 %a, %b
  %xor = xor i32 %or, %c
  %xor1 = xor i32 %xor, %b
  %or1 = or i32 %xor1, %xor
  ret i32 %or1
}
