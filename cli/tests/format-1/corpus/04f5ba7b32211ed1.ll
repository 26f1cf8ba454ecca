; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90a -mattr=+ptx83 -O0 < %s

define i32 @f(i4 %a) {
entry:
  %v = sext i4 %a to i32
  ret i32 %v
}
