; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 < %s

define i72 @test(i72 %a, i72 %b, i72 %c) {
entry:
  %fshl = call i72 @llvm.fshl.i72(i72 %a, i72 %b, i72 %c)
  ret i72 %fshl
}

declare i72 @llvm.fshl.i72(i72, i72, i72)
