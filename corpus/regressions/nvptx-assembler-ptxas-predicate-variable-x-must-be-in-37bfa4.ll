; VERDICT: assembler
; SIGNATURE: ptxas: Predicate variable 'X' must be in register state space
; SYMPTOM: ptxas: Predicate variable 'X' must be in register state space
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

@data = external addrspace(4) constant i1
