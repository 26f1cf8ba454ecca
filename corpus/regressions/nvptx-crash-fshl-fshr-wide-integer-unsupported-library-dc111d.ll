; VERDICT: crash
; SIGNATURE: unsupported library call operation [fshl/fshr, wide integer]
; SYMPTOM: unsupported library call operation
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define i72 @test(i72 %a, i72 %b, i72 %c) {
entry:
  %fshr = call i72 @llvm.fshr.i72(i72 %a, i72 %b, i72 %c)
  ret i72 %fshr
}

declare i72 @llvm.fshr.i72(i72, i72, i72)
