; VERDICT: assembler
; SIGNATURE: ptxas: Illegal modifier '.ftz' for instruction 'setp'
; SYMPTOM: ptxas: Illegal modifier '.ftz' for instruction 'setp'
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define i1 @test(bfloat %a, bfloat %b) #0 {
entry:
  %cmp = fcmp oeq bfloat %a, %b
  ret i1 %cmp
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
