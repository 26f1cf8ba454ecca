; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [minimum/maximum, half]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define half @test(half %a, half %b) #0 {
entry:
  %maximum = call half @llvm.maximum.f16(half %a, half %b)
  ret half %maximum
}

declare half @llvm.maximum.f16(half, half)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
