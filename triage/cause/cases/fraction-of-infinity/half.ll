; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define half @test(half %a) {
entry:
  %floor = call half @llvm.floor.f16(half %a)
  %fsub = fsub half %a, %floor
  %minnum = call half @llvm.minnum.f16(half %fsub, half 0xH3BFF)
  %cmp = fcmp uno half %a, 0xH0000
  %select = select i1 %cmp, half %a, half %minnum
  ret half %select
}

declare half @llvm.floor.f16(half)

declare half @llvm.minnum.f16(half, half)
