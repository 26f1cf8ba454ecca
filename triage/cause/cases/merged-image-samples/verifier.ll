; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s

define <2 x half> @test(float %a, float %b, <8 x i32> inreg %c, <4 x i32> inreg %d, ptr %ptr) {
entry:
  %image = call <2 x half> @llvm.amdgcn.image.sample.b.cube.v2f16.f32.f32.v8i32.v4i32(i32 12, float %a, float %b, float %b, float %b, <8 x i32> %c, <4 x i32> %d, i1 true, i32 0, i32 0)
  %image1 = call <2 x half> @llvm.amdgcn.image.sample.b.cube.v2f16.f32.f32.v8i32.v4i32(i32 3, float %a, float %b, float %b, float %b, <8 x i32> %c, <4 x i32> %d, i1 true, i32 0, i32 0)
  store <2 x half> %image, ptr %ptr, align 4
  ret <2 x half> %image1
}

declare <2 x half> @llvm.amdgcn.image.sample.b.cube.v2f16.f32.f32.v8i32.v4i32(i32, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
