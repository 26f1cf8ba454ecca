; VERDICT: crash
; SIGNATURE: SIGSEGV in Lower buffer fat pointer operations to buffer resources at ValueHandleBase::AddToUseList
; SYMPTOM: SIGSEGV in Lower buffer fat pointer operations to buffer resources at ValueHandleBase::AddToUseList
; PASS: Lower buffer fat pointer operations to buffer resources
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define void @test(ptr addrspace(7) %ptr, ptr %ptr1, i32 %a, i1 %cond) {
entry:
  br i1 true, label %exit, label %bb

bb:
  %phi = phi ptr addrspace(7) [ %gep, %bb ], [ %ptr, %entry ]
  %load = load i32, ptr addrspace(7) %phi, align 4
  store i32 %load, ptr %ptr1, align 4
  %gep = getelementptr i8, ptr addrspace(7) %phi, i32 %a
  br i1 %cond, label %bb, label %exit

exit:
  ret void
}
