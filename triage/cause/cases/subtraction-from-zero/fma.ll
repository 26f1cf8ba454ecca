; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define half @test(half %a, half %b, half %c) {
entry:
  %fsub = fsub half 0xH0000, %a
  %fma = call half @llvm.fma.f16(half %b, half %c, half %fsub)
  ret half %fma
}

declare half @llvm.fma.f16(half, half, half)
