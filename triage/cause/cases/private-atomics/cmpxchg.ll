; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 < %s

define void @test(ptr addrspace(5) %ptr, i16 %a, i16 %b) {
entry:
  %cmpxchg = cmpxchg ptr addrspace(5) %ptr, i16 %a, i16 %b monotonic monotonic, align 2
  ret void
}
