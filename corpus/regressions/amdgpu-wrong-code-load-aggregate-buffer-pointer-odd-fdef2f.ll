; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [load, aggregate, buffer pointer, odd length, vector]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define [2 x <3 x i32>] @test(ptr addrspace(7) %ptr) {
entry:
  %load = load [2 x <3 x i32>], ptr addrspace(7) %ptr, align 16
  ret [2 x <3 x i32>] %load
}
