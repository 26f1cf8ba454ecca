; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at BUFFER after Instruction Selection
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at BUFFER after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -verify-machineinstrs < %s

define amdgpu_ps i32 @test(ptr addrspace(8) %ptr, i32 %a, i32 %b) {
entry:
  %raw = call i32 @llvm.amdgcn.raw.ptr.tbuffer.load.i32(ptr addrspace(8) %ptr, i32 %a, i32 %b, i32 0, i32 0)
  ret i32 %raw
}

declare i32 @llvm.amdgcn.raw.ptr.tbuffer.load.i32(ptr addrspace(8), i32, i32, i32, i32)
