; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define [12 x i32] @test(ptr addrspace(1) inreg %ptr, i64 %a, ptr %ptr1, ptr addrspace(1) %ptr2) #0 {
entry:
  %atomicrmw = atomicrmw umin ptr addrspace(1) %ptr, i64 %a monotonic, align 8
  %gep = getelementptr i8, ptr %ptr1, i32 204
  %load = load [12 x i32], ptr %gep, align 4
  store i64 %atomicrmw, ptr addrspace(1) %ptr2, align 8
  ret [12 x i32] %load
}

attributes #0 = { "amdgpu-sched-strategy"="iterative-ilp" }
