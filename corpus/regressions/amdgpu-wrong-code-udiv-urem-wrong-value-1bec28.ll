; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [udiv/urem]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O0 < %s

define i32 @test(i16 %a, i16 %b) {
entry:
  %sext = sext i16 %a to i32
  %zext = zext i16 %b to i32
  %udiv = udiv i32 %sext, %zext
  ret i32 %udiv
}
