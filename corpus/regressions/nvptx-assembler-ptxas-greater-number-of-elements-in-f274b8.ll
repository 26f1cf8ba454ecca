; VERDICT: assembler
; SIGNATURE: ptxas: Greater number of elements in array initializer
; SYMPTOM: ptxas: Greater number of elements in array initializer
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_86 < %s

@data = addrspace(1) global i32 0, align 2
@data1 = addrspace(1) global { <2 x i1>, ptr addrspace(1) } { <2 x i1> <i1 true, i1 false>, ptr addrspace(1) getelementptr inbounds (bfloat, ptr addrspace(1) @data, i64 3) }
