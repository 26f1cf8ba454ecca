; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 < %s

define amdgpu_cs_chain_preserve void @test(i32 %a, half %b, float %c, float %d, <8 x i32> inreg %e, ptr %ptr, ptr %ptr1) {
entry:
  %image = call half @llvm.amdgcn.image.sample.d.cl.o.1d.f16.f16.f32.v8i32.v4i32(i32 8, i32 %a, half %b, half 0xH0000, float %c, float %d, <8 x i32> %e, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %image1 = call half @llvm.amdgcn.image.sample.d.cl.o.1d.f16.f16.f32.v8i32.v4i32(i32 2, i32 %a, half %b, half 0xH0000, float %c, float %d, <8 x i32> %e, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  store half %image, ptr %ptr, align 2
  store half %image1, ptr %ptr1, align 2
  ret void
}

declare half @llvm.amdgcn.image.sample.d.cl.o.1d.f16.f16.f32.v8i32.v4i32(i32, i32, half, half, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
