; VERDICT: assembler
; SIGNATURE: llvm-mc: invalid atomic image dmask in image_*
; SYMPTOM: llvm-mc: invalid atomic image dmask in image_*
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define void @test(half %a, float %b, half %c, half %d, <8 x i32> %e, <4 x i32> %f) {
entry:
  call void @llvm.amdgcn.image.sample.c.b.2d.nortn.f16.f16.v8i32.v4i32(i32 5, half %a, float %b, half %c, half %d, <8 x i32> %e, <4 x i32> %f, i1 false, i32 0, i32 0)
  ret void
}

declare void @llvm.amdgcn.image.sample.c.b.2d.nortn.f16.f16.v8i32.v4i32(i32, half, float, half, half, <8 x i32>, <4 x i32>, i1, i32, i32)
