; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define void @test(ptr addrspace(5) byval(i32) %ptr, ptr %ptr1) {
entry:
  %cast = addrspacecast ptr addrspace(5) %ptr to ptr
  store ptr %cast, ptr %ptr1, align 8
  ret void
}
