; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

define i32 @test(i1 %cond, ptr %ptr, i32 %a, i1 %cond1, ptr %ptr1, i32 %b, ptr %ptr2) {
entry:
  %select = select i1 %cond, ptr @callee, ptr %ptr
  %call = call i32 %select(i32 %a)
  %select1 = select i1 %cond1, ptr @callee1, ptr %ptr1
  call void %select1(i32 %b, ptr %ptr2)
  ret i32 %call
}

define i32 @callee(i32 %a) {
entry:
  ret i32 %a
}

define void @callee1(i32 %a, ptr %ptr) {
entry:
  ret void
}
