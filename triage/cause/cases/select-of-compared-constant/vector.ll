; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define <8 x float> @test(<8 x float> %a, <8 x float> %b) {
entry:
  %cmp = fcmp one <8 x float> %a, splat (float 0xC170000000000000)
  %select = select <8 x i1> %cmp, <8 x float> %b, <8 x float> <float poison, float poison, float poison, float poison, float 0xC170000000000000, float poison, float poison, float poison>
  ret <8 x float> %select
}
