; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

; Constants that fit a 32-bit literal only if it is extended the right way.
define i64 @offset(i64 %x, i64 inreg %uniform, i32 %mode, ptr addrspace(1) %out) {
entry:
  %masked = and i64 %uniform, -4097
  %odd = trunc i32 %mode to i1
  %bias = select i1 %odd, i64 -123456, i64 4294843840
  %sum = add i64 %x, %bias
  %below = icmp slt i64 %masked, -2147483648
  %result = select i1 %below, i64 %sum, i64 %masked
  store i64 -65, ptr addrspace(1) %out, align 8
  ret i64 %result
}
