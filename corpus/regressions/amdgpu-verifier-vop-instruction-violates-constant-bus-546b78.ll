; VERDICT: verifier
; SIGNATURE: Bad machine code: VOP* instruction violates constant bus restriction at V_CNDMASK after SI Peephole SDWA
; SYMPTOM: Bad machine code: VOP* instruction violates constant bus restriction at V_CNDMASK after SI Peephole SDWA
; PASS: SI Peephole SDWA
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s

define amdgpu_kernel void @test(ptr addrspace(4) %ptr, <2 x half> %a, <2 x half> %b, <2 x half> %c, ptr %ptr1) {
entry:
  %cast = addrspacecast ptr addrspace(4) %ptr to ptr
  %load = load <2 x half>, ptr %cast, align 4
  %cmp = fcmp oeq <2 x half> %a, %load
  %fadd = fadd <2 x half> %b, %c
  %select = select <2 x i1> %cmp, <2 x half> %fadd, <2 x half> %load
  store <2 x half> %select, ptr %ptr1, align 4
  ret void
}
