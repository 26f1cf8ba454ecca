; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_ATOMICRMW_ADD
; SYMPTOM: unable to legalize instruction: G_ATOMICRMW_ADD
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -global-isel < %s

define void @test(ptr addrspace(1) %ptr) {
entry:
  %atomicrmw = atomicrmw xor ptr addrspace(1) %ptr, i16 0 release, align 2
  ret void
}
