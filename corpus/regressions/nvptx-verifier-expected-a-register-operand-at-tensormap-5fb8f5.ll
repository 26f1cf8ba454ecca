; VERDICT: verifier
; SIGNATURE: Bad machine code: Expected a register operand. at TENSORMAP_REPLACE_TILE_GLOBAL_DIM_GLOBAL after Instruction Selection
; SYMPTOM: Bad machine code: Expected a register operand. at TENSORMAP_REPLACE_TILE_GLOBAL_DIM_GLOBAL after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90a -mattr=+ptx85 -verify-machineinstrs < %s

define void @test(ptr addrspace(1) %ptr, i32 %a) {
entry:
  call void @llvm.nvvm.tensormap.replace.global.dim.p1(ptr addrspace(1) %ptr, i32 4, i32 %a)
  ret void
}

declare void @llvm.nvvm.tensormap.replace.global.dim.p1(ptr addrspace(1), i32, i32)
