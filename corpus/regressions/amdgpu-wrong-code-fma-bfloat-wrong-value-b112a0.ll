; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fma, bfloat]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 < %s

define bfloat @test(bfloat %a, bfloat %b, bfloat %c) {
entry:
  %fma = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %c)
  ret bfloat %fma
}

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
