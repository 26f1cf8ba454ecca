; VERDICT: crash
; SIGNATURE: no libcall available for frem
; SYMPTOM: no libcall available for frem
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 < %s

define bfloat @test(bfloat %a, bfloat %b) {
entry:
  %frem = frem bfloat %a, %b
  ret bfloat %frem
}
