; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+real-true16 < %s

define amdgpu_kernel void @f(half %x, ptr %p) {
  %r = call i1 @llvm.amdgcn.class.f16(half %x, i32 -1119338920)
  store i1 %r, ptr %p
  ret void
}
