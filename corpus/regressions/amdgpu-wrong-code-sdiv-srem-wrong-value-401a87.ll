; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [sdiv/srem]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define i64 @test(i32 %a, i64 %b) {
entry:
  %sext = sext i32 %a to i64
  %ashr = ashr i64 %b, 48
  %sdiv = sdiv i64 %sext, %ashr
  ret i64 %sdiv
}
