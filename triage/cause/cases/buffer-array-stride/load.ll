; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 < %s

define [2 x <3 x i32>] @test(ptr addrspace(7) %ptr) {
entry:
  %load = load [2 x <3 x i32>], ptr addrspace(7) %ptr, align 16
  ret [2 x <3 x i32>] %load
}
