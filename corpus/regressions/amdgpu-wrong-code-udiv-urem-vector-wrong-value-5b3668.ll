; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [udiv/urem, vector] in peephole-opt
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: peephole-opt
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90c < %s

define amdgpu_kernel void @test(i32 %a, <2 x i64> %b, i64 %c, ptr %ptr) {
entry:
  %urem = urem i32 %a, 2
  %ins = insertelement <2 x i64> %b, i64 %c, i32 %urem
  %elt = extractelement <2 x i64> %ins, i32 0
  %elt1 = extractelement <2 x i64> %ins, i32 1
  %add = add i64 %elt, %elt1
  store i64 %add, ptr %ptr, align 8
  ret void
}
