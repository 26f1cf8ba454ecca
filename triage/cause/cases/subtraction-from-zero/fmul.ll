; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define float @test(float %a, float %b) {
entry:
  %fsub = fsub float 0.000000e+00, %a
  %fmul = fmul float %b, %fsub
  ret float %fmul
}
