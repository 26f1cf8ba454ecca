; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

; Signs and conversions that fold into their users, on both sides of a branch.
define float @blend(<2 x half> %pair, float %weight) {
entry:
  %high = extractelement <2 x half> %pair, i32 1
  %wide = fpext half %high to float
  %size = call float @llvm.fabs.f32(float %weight)
  %safe = fcmp ogt float %size, 1.0
  br i1 %safe, label %flip, label %join

flip:
  %negated = fneg float %wide
  br label %join

join:
  %signed = phi float [ %negated, %flip ], [ %wide, %entry ]
  %result = call float @llvm.fma.f32(float %signed, float %size, float 0.5)
  ret float %result
}

declare float @llvm.fabs.f32(float)
declare float @llvm.fma.f32(float, float, float)
