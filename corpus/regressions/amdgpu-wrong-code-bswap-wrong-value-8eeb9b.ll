; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [bswap]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 < %s

define i64 @test(i64 %a) {
entry:
  %bswap = call i64 @llvm.bswap.i64(i64 %a)
  ret i64 %bswap
}

declare i64 @llvm.bswap.i64(i64)
