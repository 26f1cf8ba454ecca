; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [aggregate, global, odd length, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

@data = addrspace(4) constant { <3 x i32>, i32 } { <3 x i32> <i32 639, i32 127, i32 -4>, i32 1191181824 }

define void @test() {
entry:
  ret void
}
