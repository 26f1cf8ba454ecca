; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -verify-machineinstrs < %s

define i32 @test(i32 %a, i32 %b, i32 %c) #0 {
entry:
  call void @llvm.amdgcn.ds.gws.barrier(i32 %a, i32 %b)
  ret i32 %c
}

declare void @llvm.amdgcn.ds.gws.barrier(i32, i32)

attributes #0 = { "amdgpu-sched-strategy"="iterative-ilp" }
