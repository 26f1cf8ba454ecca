; VERDICT: verifier
; SIGNATURE: Bad machine code: Missing BundledPred flag, BundledSucc was set on predecessor at BUFFER after Machine Instruction Scheduler
; SYMPTOM: Bad machine code: Missing BundledPred flag, BundledSucc was set on predecessor at BUFFER after Machine Instruction Scheduler
; PASS: Machine Instruction Scheduler
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s

define float @test(i32 %a, i32 %b, i32 %c) #0 {
entry:
  call void @llvm.amdgcn.ds.gws.barrier(i32 %a, i32 %b)
  %raw = call float @llvm.amdgcn.raw.ptr.tbuffer.load.f32(ptr addrspace(8) null, i32 %c, i32 0, i32 22, i32 0)
  ret float %raw
}

declare void @llvm.amdgcn.ds.gws.barrier(i32, i32)

declare float @llvm.amdgcn.raw.ptr.tbuffer.load.f32(ptr addrspace(8), i32, i32, i32, i32)

attributes #0 = { "amdgpu-sched-strategy"="iterative-ilp" }
