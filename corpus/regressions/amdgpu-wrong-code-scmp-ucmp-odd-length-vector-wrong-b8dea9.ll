; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [scmp/ucmp, odd length, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define <5 x i32> @test(<5 x i64> %a, <5 x i64> %b) {
entry:
  %ucmp = call <5 x i32> @llvm.ucmp.v5i32.v5i64(<5 x i64> %a, <5 x i64> %b)
  ret <5 x i32> %ucmp
}

declare <5 x i32> @llvm.ucmp.v5i32.v5i64(<5 x i64>, <5 x i64>)
