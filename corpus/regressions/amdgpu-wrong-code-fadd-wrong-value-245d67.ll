; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fadd] in si-peephole-sdwa
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: si-peephole-sdwa
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define float @test(i16 %a, float %b) {
entry:
  %sext = sext i16 %a to i32
  %cast = bitcast i32 %sext to float
  %fadd = fadd float %b, %cast
  ret float %fadd
}
