; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [memcpy/memmove] in nvptx-lower-aggr-copies
; SYMPTOM: wrong-code: nvptx wrong value
; PASS: nvptx-lower-aggr-copies
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 < %s

define void @test(ptr addrspace(1) %ptr, ptr %ptr1, i32 %a) {
entry:
  call void @llvm.memmove.p1.p0.i32(ptr addrspace(1) %ptr, ptr %ptr1, i32 %a, i1 false)
  ret void
}

declare void @llvm.memmove.p1.p0.i32(ptr addrspace(1), ptr, i32, i1)
