; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [fma, bfloat]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define bfloat @test(bfloat %a, bfloat %b, bfloat %c) {
entry:
  %fma = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %c)
  ret bfloat %fma
}

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
