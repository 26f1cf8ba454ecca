; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs < %s

define void @test(i32 %a, i32 %b) #0 {
entry:
  call void @llvm.amdgcn.ds.gws.init(i32 %a, i32 %b)
  call void @callee()
  ret void
}

declare void @llvm.amdgcn.ds.gws.init(i32, i32)

declare void @callee()

attributes #0 = { "amdgpu-sched-strategy"="iterative-ilp" }
