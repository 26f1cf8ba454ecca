; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_UNMERGE_VALUES
; SYMPTOM: unable to legalize instruction: G_UNMERGE_VALUES
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel < %s

define <3 x half> @test(<4 x i32> %a, i32 %b, i32 %c, i32 %d) {
entry:
  %struct = call <3 x half> @llvm.amdgcn.struct.tbuffer.load.v3f16(<4 x i32> %a, i32 %b, i32 %c, i32 %d, i32 60, i32 1)
  ret <3 x half> %struct
}

declare <3 x half> @llvm.amdgcn.struct.tbuffer.load.v3f16(<4 x i32>, i32, i32, i32, i32, i32)
