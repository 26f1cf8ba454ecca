; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -verify-machineinstrs < %s

define amdgpu_cs_chain_preserve void @test(ptr addrspace(1) %ptr, ptr addrspace(1) %ptr1, ptr inreg %ptr2, i32 inreg %a, <4 x i32> inreg %b, <2 x i32> %c, <16 x i32> %d, <16 x i32> %e, i64 %f, ptr addrspace(1) %ptr3, ptr addrspace(1) %ptr4, ptr addrspace(1) %ptr5) {
entry:
  %add = add <16 x i32> %e, %d
  store ptr addrspace(1) %ptr, ptr addrspace(1) %ptr3, align 8
  %inttoptr = inttoptr i64 %f to ptr addrspace(1)
  %load = load <2 x i32>, ptr addrspace(1) %inttoptr, align 8
  store <16 x i32> %add, ptr addrspace(1) %ptr5, align 64
  store <2 x i32> %load, ptr addrspace(1) %ptr4, align 8
  call void (ptr, i32, <4 x i32>, <2 x i32>, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.v4i32.v2i32(ptr %ptr2, i32 %a, <4 x i32> inreg %b, <2 x i32> %c, i32 0)
  unreachable
}

declare void @llvm.amdgcn.cs.chain.p0.i32.v4i32.v2i32(ptr, i32, <4 x i32>, <2 x i32>, i32, ...)
