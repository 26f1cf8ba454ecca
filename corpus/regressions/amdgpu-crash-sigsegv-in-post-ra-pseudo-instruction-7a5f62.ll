; VERDICT: crash
; SIGNATURE: SIGSEGV in Post-RA pseudo instruction expansion pass at SIInstrInfo::copyPhysReg
; SYMPTOM: SIGSEGV in Post-RA pseudo instruction expansion pass at SIInstrInfo::copyPhysReg
; PASS: Post-RA pseudo instruction expansion pass
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define amdgpu_kernel void @test(<2 x i16> %a, <2 x i16> %b, ptr %ptr) {
entry:
  %cmp = icmp eq <2 x i16> %a, %b
  store <2 x i1> %cmp, ptr %ptr, align 1
  ret void
}
