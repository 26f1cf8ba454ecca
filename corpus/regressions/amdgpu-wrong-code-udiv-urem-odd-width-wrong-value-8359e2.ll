; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [udiv/urem, odd width]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define i32 @test(i1 %cond, i24 %a) {
entry:
  %zext = zext i1 %cond to i32
  %zext1 = zext i24 %a to i32
  %add = add i32 %zext, 2
  %urem = urem i32 %zext1, %add
  ret i32 %urem
}
