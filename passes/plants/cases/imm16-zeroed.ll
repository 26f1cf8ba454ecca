; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define half @one_with_sign(half %sign) {
  %one = call half @llvm.copysign.f16(half 1.0, half %sign)
  ret half %one
}
