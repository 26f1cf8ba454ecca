; RUN: llc < %s -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 | FileCheck %s

; This used to fail with: unsupported library call operation

define i72 @test(i72 %a, i72 %b, i72 %c) {
; CHECK-LABEL: test(
entry:
  %fshr = call i72 @llvm.fshr.i72(i72 %a, i72 %b, i72 %c)
  ret i72 %fshr
}

declare i72 @llvm.fshr.i72(i72, i72, i72)
