; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O1 < %s

define i32 @f(i32 %a) {
entry:
  %v = and i32 -2048, %a
  %v1 = freeze i32 %v
  ret i32 %v1
}
