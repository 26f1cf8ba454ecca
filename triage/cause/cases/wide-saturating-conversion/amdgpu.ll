; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define i128 @test(float %a) {
entry:
  %sat = call i128 @llvm.fptoui.sat.i128.f32(float %a)
  ret i128 %sat
}

declare i128 @llvm.fptoui.sat.i128.f32(float)
