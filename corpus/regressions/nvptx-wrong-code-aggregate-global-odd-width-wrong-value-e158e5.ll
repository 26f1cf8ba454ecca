; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [aggregate, global, odd width]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

@data = addrspace(4) constant [3 x i24] [i24 -3553150, i24 0, i24 8]

define void @test() {
entry:
  ret void
}
