; VERDICT: crash
; SIGNATURE: SIGSEGV in Branch relaxation pass at SIInstrInfo::getInstSizeInBytes
; SYMPTOM: SIGSEGV in Branch relaxation pass at SIInstrInfo::getInstSizeInBytes
; PASS: Branch relaxation pass
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define amdgpu_kernel void @test(ptr addrspace(4) %ptr, ptr %ptr1) {
entry:
  %cast = addrspacecast ptr addrspace(4) %ptr to ptr
  %load = load <2 x i48>, ptr %cast, align 16
  store <2 x i48> %load, ptr %ptr1, align 16
  ret void
}
