; VERDICT: assembler
; SIGNATURE: ptxas: State space incorrect for instruction 'atom'
; SYMPTOM: ptxas: State space incorrect for instruction 'atom'
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define i32 @test(i32 %a, i32 %b) {
entry:
  %alloca = alloca i32, align 16
  %cmpxchg = cmpxchg ptr %alloca, i32 %a, i32 %b monotonic monotonic, align 4
  ret i32 %b
}
