; VERDICT: crash
; SIGNATURE: unsupported library call operation [fshl/fshr, wide integer]
; SYMPTOM: unsupported library call operation
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define i96 @test(i96 %a, i96 %b, i96 %c) {
entry:
  %fshr = call i96 @llvm.fshr.i96(i96 %a, i96 %b, i96 %c)
  ret i96 %fshr
}

declare i96 @llvm.fshr.i96(i96, i96, i96)
