; VERDICT: crash
; SIGNATURE: Cannot select: fmaxnum_ieee
; SYMPTOM: Cannot select: fmaxnum_ieee
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define bfloat @test(bfloat %a, bfloat %b) {
entry:
  %maximum = call nnan bfloat @llvm.maximum.bf16(bfloat %a, bfloat %b)
  ret bfloat %maximum
}

declare bfloat @llvm.maximum.bf16(bfloat, bfloat)
