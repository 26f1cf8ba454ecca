; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [add, ashr] in si-peephole-sdwa
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: si-peephole-sdwa
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 < %s

define i32 @test(i16 %a, i32 %b) {
entry:
  %ashr = ashr i16 %a, 8
  %zext = zext i16 %ashr to i32
  %add = add i32 %b, %zext
  ret i32 %add
}
