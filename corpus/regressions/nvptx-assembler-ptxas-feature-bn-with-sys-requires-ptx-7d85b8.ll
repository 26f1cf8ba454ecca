; VERDICT: assembler
; SIGNATURE: ptxas: Feature '.bN with .sys' requires PTX ISA .version N.N or later
; SYMPTOM: ptxas: Feature '.bN with .sys' requires PTX ISA .version N.N or later
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx83 < %s

define i128 @test(ptr %ptr) {
entry:
  %load = load atomic i128, ptr %ptr unordered, align 16
  ret i128 %load
}
