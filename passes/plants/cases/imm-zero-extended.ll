; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define i1 @below(i64 %x) {
  %below = icmp slt i64 %x, -1000
  ret i1 %below
}
