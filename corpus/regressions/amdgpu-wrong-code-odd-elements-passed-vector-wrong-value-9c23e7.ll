; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [odd elements passed, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define <2 x i48> @test() {
entry:
  ret <2 x i48> zeroinitializer
}
