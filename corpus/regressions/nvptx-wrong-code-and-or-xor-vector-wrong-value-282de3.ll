; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [and/or/xor, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 < %s

define ptx_kernel void @test(<2 x float> %a, i1 %cond, ptr %ptr) #0 {
entry:
  %cast = bitcast <2 x float> %a to <2 x i32>
  %and = and <2 x i32> %cast, splat (i32 2147483647)
  %cast1 = bitcast <2 x i32> %and to <2 x float>
  br label %bb

bb:
  br i1 %cond, label %bb, label %exit

exit:
  store <2 x float> %cast1, ptr %ptr, align 8
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
