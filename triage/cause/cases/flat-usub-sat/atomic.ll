; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define void @test(ptr %ptr, i32 %a) {
entry:
  %atomicrmw = atomicrmw usub_sat ptr %ptr, i32 %a monotonic, align 4, !amdgpu.no.remote.memory !0
  ret void
}

!0 = !{}
