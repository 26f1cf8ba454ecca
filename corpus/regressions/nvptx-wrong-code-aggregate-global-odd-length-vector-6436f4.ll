; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [aggregate, global, odd length, vector]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

@data = addrspace(4) constant [2 x <3 x i32>] [<3 x i32> splat (i32 -1082130432), <3 x i32> <i32 1123942400, i32 1069547520, i32 -1077936128>]

define void @test() {
entry:
  ret void
}
