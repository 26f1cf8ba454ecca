; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 < %s

define i128 @test(float %a) {
entry:
  %fptosi = fptosi float %a to i128
  ret i128 %fptosi
}
