; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [aggregate, global]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

@data = addrspace(1) global i32 0, align 2
@data1 = constant { i64, i32 } { i64 add (i64 ptrtoint (ptr addrspace(1) getelementptr inbounds (i16, ptr addrspace(1) @data, i64 3) to i64), i64 63), i32 7 }

define void @test() {
entry:
  ret void
}
