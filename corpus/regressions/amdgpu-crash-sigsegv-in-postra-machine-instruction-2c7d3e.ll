; VERDICT: crash
; SIGNATURE: SIGSEGV in PostRA Machine Instruction Scheduler at IGroupLPDAGMutation::apply
; SYMPTOM: SIGSEGV in PostRA Machine Instruction Scheduler at IGroupLPDAGMutation::apply
; PASS: PostRA Machine Instruction Scheduler
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define i32 @test(i32 %a, i32 %b, ptr addrspace(3) %ptr) {
entry:
  %udiv = udiv i32 %a, %b
  call void @llvm.amdgcn.sched.group.barrier(i32 188, i32 0, i32 1)
  %ds = call i32 @llvm.amdgcn.ds.consume.p3(ptr addrspace(3) %ptr, i1 false)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  ret i32 %udiv
}

declare void @llvm.amdgcn.sched.group.barrier(i32, i32, i32)

declare i32 @llvm.amdgcn.ds.consume.p3(ptr addrspace(3), i1)
