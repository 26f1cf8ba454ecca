; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_BUILD_VECTOR
; SYMPTOM: unable to legalize instruction: G_BUILD_VECTOR
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel < %s

define <3 x i1> @test(<3 x i16> %a, <3 x i16> %b) {
entry:
  %with = call { <3 x i16>, <3 x i1> } @llvm.ssub.with.overflow.v3i16(<3 x i16> %a, <3 x i16> %b)
  %elt = extractvalue { <3 x i16>, <3 x i1> } %with, 1
  ret <3 x i1> %elt
}

declare { <3 x i16>, <3 x i1> } @llvm.ssub.with.overflow.v3i16(<3 x i16>, <3 x i16>)
