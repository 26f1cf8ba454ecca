; VERDICT: crash
; SIGNATURE: NVPTX AtomicCode Printer does not support "seq_cst" ordering
; SYMPTOM: NVPTX AtomicCode Printer does not support "seq_cst" ordering
; PASS: NVPTX Assembly Printer
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define i128 @test(ptr %ptr, i128 %a, i128 %b) {
entry:
  %atomicrmw = atomicrmw xchg ptr %ptr, i128 %a seq_cst, align 16
  ret i128 %b
}
