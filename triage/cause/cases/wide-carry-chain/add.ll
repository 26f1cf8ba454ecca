; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -verify-machineinstrs < %s

define i256 @test(i256 %a) {
entry:
  %or = or i256 174224571863520493293247799005065324265471, %a
  %add = add i256 %or, 1
  ret i256 %add
}
