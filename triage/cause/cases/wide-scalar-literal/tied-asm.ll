; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx902 -global-isel < %s

define i64 @test() {
entry:
  %call = call i64 asm "", "=s,0"(i64 -9223372036854775808)
  ret i64 %call
}
