; VERDICT: crash
; SIGNATURE: Cannot select: AMDGPUISD::BUFFER_ATOMIC_SWAP
; SYMPTOM: Cannot select: AMDGPUISD::BUFFER_ATOMIC_SWAP
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define double @test(ptr addrspace(7) %ptr, double %a, double %b) {
entry:
  %atomicrmw = atomicrmw xchg ptr addrspace(7) %ptr, double %a monotonic, align 8
  ret double %b
}
