; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -verify-machineinstrs < %s

define void @test(ptr addrspace(7) %ptr, i32 %a, i32 %b, i32 %c, ptr %ptr1) {
entry:
  %cmpxchg = cmpxchg weak ptr addrspace(7) %ptr, i32 %a, i32 %b monotonic monotonic, align 4
  %elt = extractvalue { i32, i1 } %cmpxchg, 1
  br i1 %elt, label %bb, label %exit

bb:
  store i32 %c, ptr %ptr1, align 4
  br label %exit

exit:
  ret void
}
