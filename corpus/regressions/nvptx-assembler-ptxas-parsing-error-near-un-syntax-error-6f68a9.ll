; VERDICT: assembler
; SIGNATURE: ptxas: Parsing error near '.uN': syntax error in .visible
; SYMPTOM: ptxas: Parsing error near '.uN': syntax error in .visible
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90a < %s

@data = addrspace(1) global i24 0
