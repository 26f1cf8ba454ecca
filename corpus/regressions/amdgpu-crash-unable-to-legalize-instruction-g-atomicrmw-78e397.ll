; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_ATOMICRMW_FMIN
; SYMPTOM: unable to legalize instruction: G_ATOMICRMW_FMIN
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -global-isel < %s

define void @test(ptr addrspace(5) %ptr, half %a) {
entry:
  %atomicrmw = atomicrmw fmin ptr addrspace(5) %ptr, half %a monotonic, align 2
  ret void
}
