; VERDICT: hang
; SIGNATURE: no result in NVPTX DAG->DAG Pattern Instruction Selection [smul.fix.sat]
; SYMPTOM: no result in NVPTX DAG->DAG Pattern Instruction Selection
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define i1 @test(i1 %cond, i1 %cond1) {
entry:
  %fix = call i1 @llvm.smul.fix.sat.i1(i1 %cond, i1 %cond1, i32 0)
  ret i1 %fix
}

declare i1 @llvm.smul.fix.sat.i1(i1, i1, i32)
