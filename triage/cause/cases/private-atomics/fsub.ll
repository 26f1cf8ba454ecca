; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 < %s

define void @test(ptr addrspace(5) %ptr, float %a) {
entry:
  %atomicrmw = atomicrmw fsub ptr addrspace(5) %ptr, float %a monotonic, align 4
  ret void
}
