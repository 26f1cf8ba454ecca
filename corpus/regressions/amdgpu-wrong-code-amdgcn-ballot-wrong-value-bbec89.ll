; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [amdgcn.ballot]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 < %s

define i64 @test(float %a, float %b) {
entry:
  %cmp = fcmp one float %a, %b
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %cmp)
  ret i64 %ballot
}

declare i64 @llvm.amdgcn.ballot.i64(i1)
