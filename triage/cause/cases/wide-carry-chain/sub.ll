; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs < %s

define amdgpu_kernel void @test(i32 %a, i256 %b, i256 %c, ptr %ptr) {
entry:
  %alloca = alloca i256, i32 %a, align 32, addrspace(5)
  store i256 %b, ptr addrspace(5) %alloca, align 8
  %load = load volatile i256, ptr addrspace(5) %alloca, align 8
  %mul = mul i256 %load, 22300745198530623141535718272648361505980416
  %sub = sub i256 %mul, %c
  store i256 %sub, ptr %ptr, align 8
  ret void
}
