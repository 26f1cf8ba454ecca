; VERDICT: crash
; SIGNATURE: Copy one register into another with a different width
; SYMPTOM: Copy one register into another with a different width
; PASS: Post-RA pseudo instruction expansion pass
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 < %s

define half @test(half %a) #0 {
entry:
  %sqrt = call ninf afn half @llvm.sqrt.f16(half %a)
  ret half %sqrt
}

declare half @llvm.sqrt.f16(half)

attributes #0 = { "reciprocal-estimates"="all" }
