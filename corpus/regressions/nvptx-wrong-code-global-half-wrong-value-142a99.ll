; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [global, half]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

@data = constant half 0xHC400

define void @test() {
entry:
  ret void
}
