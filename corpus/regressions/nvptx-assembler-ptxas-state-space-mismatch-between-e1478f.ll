; VERDICT: assembler
; SIGNATURE: ptxas: State space mismatch between instruction and address in instruction 'ld'
; SYMPTOM: ptxas: State space mismatch between instruction and address in instruction 'ld'
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define ptx_kernel void @test(ptr byval(i32) %ptr, i16 %a) {
entry:
  %atomicrmw = atomicrmw add ptr %ptr, i16 %a monotonic, align 2
  ret void
}
