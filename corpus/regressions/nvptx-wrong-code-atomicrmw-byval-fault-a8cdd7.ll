; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx fault [atomicrmw, byval]
; SYMPTOM: wrong-code: nvptx fault
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_110a < %s

define ptx_kernel void @test(ptr byval(i16) %ptr, i16 %a) {
entry:
  %atomicrmw = atomicrmw add ptr %ptr, i16 %a monotonic, align 2
  ret void
}
