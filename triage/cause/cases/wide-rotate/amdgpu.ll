; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define i96 @test(i96 %a, i96 %b, i96 %c) {
entry:
  %fshl = call i96 @llvm.fshl.i96(i96 %a, i96 %b, i96 %c)
  ret i96 %fshl
}

declare i96 @llvm.fshl.i96(i96, i96, i96)
