; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define { i32, i1 } @test(ptr addrspace(7) %ptr, i32 %a, i32 %b) {
entry:
  %cmpxchg = cmpxchg weak ptr addrspace(7) %ptr, i32 %a, i32 %b monotonic monotonic, align 4
  ret { i32, i1 } %cmpxchg
}
