; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_ATOMIC_CMPXCHG
; SYMPTOM: unable to legalize instruction: G_ATOMIC_CMPXCHG
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1251 -global-isel < %s

define void @test(ptr addrspace(5) %ptr, i16 %a, i16 %b) {
entry:
  %cmpxchg = cmpxchg ptr addrspace(5) %ptr, i16 %a, i16 %b monotonic monotonic, align 2
  ret void
}
