; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define amdgpu_kernel void @test(<2 x float> %a, ptr %ptr, ptr %ptr1, ptr %ptr2, i32 %b) {
entry:
  %call = call <2 x float> asm "", "={v[12:13]},0"(<2 x float> %a)
  store ptr %ptr, ptr %ptr1, align 8
  store <2 x float> %call, ptr %ptr2, align 8
  %gep = getelementptr i8, ptr %ptr2, i32 8
  store i32 %b, ptr %gep, align 4
  ret void
}
