; VERDICT: crash
; SIGNATURE: SIGSEGV in AMDGPU DAG->DAG Pattern Instruction Selection at DAGTypeLegalizer::PromoteIntOp_ZERO_EXTEND
; SYMPTOM: SIGSEGV in AMDGPU DAG->DAG Pattern Instruction Selection at DAGTypeLegalizer::PromoteIntOp_ZERO_EXTEND
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 < %s

define <3 x i32> @test(<3 x i96> %a, <3 x i96> %b) {
entry:
  %ucmp = call <3 x i32> @llvm.ucmp.v3i32.v3i96(<3 x i96> %a, <3 x i96> %b)
  ret <3 x i32> %ucmp
}

declare <3 x i32> @llvm.ucmp.v3i32.v3i96(<3 x i96>, <3 x i96>)
