; VERDICT: assembler
; SIGNATURE: ptxas: Parameter 'retvalN' has illegal alignment (must be aligned to N, N, N, N, N, N, N, or N bytes)
; SYMPTOM: ptxas: Parameter 'retvalN' has illegal alignment (must be aligned to N, N, N, N, N, N, N, or N bytes)
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100a < %s

define void @test(<5 x i32> %a, i32 %b, ptr %ptr) {
entry:
  %call = call <5 x i256> %ptr(<5 x i32> %a, i32 %b)
  ret void
}
