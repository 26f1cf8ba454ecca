; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [and/or/xor, vector] in peephole-opt
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: peephole-opt
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define amdgpu_kernel void @test(i32 %a, <2 x i64> %b, i64 %c, ptr %ptr) {
entry:
  %and = and i32 %a, 1
  %ins = insertelement <2 x i64> %b, i64 %c, i32 %and
  store <2 x i64> %ins, ptr %ptr, align 16
  ret void
}
