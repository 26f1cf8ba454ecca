; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [add, vector] in si-fold-operands
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: si-fold-operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define amdgpu_kernel void @test(ptr addrspace(4) %ptr, <4 x i8> %a, ptr %ptr1) {
entry:
  %cast = addrspacecast ptr addrspace(4) %ptr to ptr
  %load = load <4 x i8>, ptr %cast, align 4
  %add = add <4 x i8> %a, %load
  store <4 x i8> %add, ptr %ptr1, align 4
  ret void
}
