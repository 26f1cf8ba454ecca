; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -verify-machineinstrs < %s

define void @test(<2 x i48> %a, <2 x i48> %b, i1 %cond, ptr %ptr, ptr %ptr1) {
entry:
  %sat = call <2 x i48> @llvm.ushl.sat.v2i48(<2 x i48> %a, <2 x i48> %b)
  %select = select i1 %cond, <2 x i48> %sat, <2 x i48> %a
  store <2 x i48> %select, ptr %ptr, align 16
  %trunc = trunc <2 x i48> %a to <2 x i32>
  store <2 x i32> %trunc, ptr %ptr1, align 8
  ret void
}

declare <2 x i48> @llvm.ushl.sat.v2i48(<2 x i48>, <2 x i48>)
