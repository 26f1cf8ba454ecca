; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [global, sub-byte elements, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

@data = addrspace(4) constant <2 x i1> splat (i1 true)

define void @test() {
entry:
  ret void
}
