; VERDICT: crash
; SIGNATURE: Cannot select: fcanonicalize
; SYMPTOM: Cannot select: fcanonicalize
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define bfloat @test(bfloat %a) {
entry:
  %canonicalize = call bfloat @llvm.canonicalize.bf16(bfloat %a)
  ret bfloat %canonicalize
}

declare bfloat @llvm.canonicalize.bf16(bfloat)
