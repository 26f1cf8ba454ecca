; VERDICT: crash
; SIGNATURE: Cannot select: AtomicLoadAnd
; SYMPTOM: Cannot select: AtomicLoadAnd
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_89 -O0 < %s

define i32 @test(ptr addrspace(5) %ptr, i32 %a, i32 %b) {
entry:
  %atomicrmw = atomicrmw and ptr addrspace(5) %ptr, i32 %a monotonic, align 4
  ret i32 %b
}
