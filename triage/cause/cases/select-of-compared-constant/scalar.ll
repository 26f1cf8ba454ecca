; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define float @test(float %a, float %b) {
entry:
  %cmp = fcmp ueq float %a, 3.276800e+04
  %select = select i1 %cmp, float 3.276800e+04, float %b
  ret float %select
}
