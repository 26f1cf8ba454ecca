; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fadd, bfloat, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define <2 x bfloat> @test(<2 x bfloat> %a, <2 x bfloat> %b) {
entry:
  %fadd = fadd <2 x bfloat> %a, %b
  %elt = extractelement <2 x bfloat> %fadd, i32 0
  %ins = insertelement <2 x bfloat> <bfloat 0xR8000, bfloat poison>, bfloat %elt, i32 1
  ret <2 x bfloat> %ins
}
