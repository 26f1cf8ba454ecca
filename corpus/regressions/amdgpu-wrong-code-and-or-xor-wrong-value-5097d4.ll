; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [and/or/xor]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define i32 @test(i32 %a, i32 %b, i32 %c) {
entry:
  %and = and i32 %a, %b
  %or = or i32 %and, %c
  %xor = xor i32 %b, -1
  %xor1 = xor i32 %or, %xor
  %and1 = and i32 %xor1, %or
  ret i32 %and1
}
