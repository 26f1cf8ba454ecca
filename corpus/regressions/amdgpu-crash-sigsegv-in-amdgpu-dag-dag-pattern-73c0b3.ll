; VERDICT: crash
; SIGNATURE: SIGSEGV in AMDGPU DAG->DAG Pattern Instruction Selection at DAGCombiner::visitEXTRACT_VECTOR_ELT
; SYMPTOM: SIGSEGV in AMDGPU DAG->DAG Pattern Instruction Selection at DAGCombiner::visitEXTRACT_VECTOR_ELT
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 < %s

define <1 x double> @test(<1 x double> %a, <1 x double> %b, <1 x double> %c, ptr %ptr, i64 %d) {
entry:
  %copysign = call <1 x double> @llvm.copysign.v1f64(<1 x double> %a, <1 x double> %b)
  %fadd = fadd <1 x double> %copysign, %c
  %gep = getelementptr i8, ptr %ptr, i32 48
  store i64 %d, ptr %gep, align 8
  %gep1 = getelementptr i8, ptr %ptr, i32 56
  store <1 x double> %fadd, ptr %gep1, align 8
  ret <1 x double> %copysign
}

declare <1 x double> @llvm.copysign.v1f64(<1 x double>, <1 x double>)
