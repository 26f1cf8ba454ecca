; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [min/max, wide integer]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -O0 < %s

define i128 @test(i128 %a) {
entry:
  %umax = call i128 @llvm.umax.i128(i128 %a, i128 -1)
  %umin = call i128 @llvm.umin.i128(i128 %a, i128 -1)
  %sub = sub i128 %umax, %umin
  ret i128 %sub
}

declare i128 @llvm.umax.i128(i128, i128)

declare i128 @llvm.umin.i128(i128, i128)
