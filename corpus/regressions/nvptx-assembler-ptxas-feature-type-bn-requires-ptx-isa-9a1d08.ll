; VERDICT: assembler
; SIGNATURE: ptxas: Feature 'Type .bN' requires PTX ISA .version N.N or later
; SYMPTOM: ptxas: Feature 'Type .bN' requires PTX ISA .version N.N or later
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_89 < %s

define void @test(i96 %a) {
entry:
  ret void
}
