; VERDICT: crash
; SIGNATURE: unable to legalize instruction: G_FREEZE
; SYMPTOM: unable to legalize instruction: G_FREEZE
; PASS: Legalizer
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel < %s

define amdgpu_kernel void @test(<4 x i64> %a, i32 %b, ptr %ptr) {
entry:
  %alloca = alloca [3 x <4 x i64>], align 32, addrspace(5)
  store <4 x i64> %a, ptr addrspace(5) %alloca, align 32
  %gep = getelementptr <4 x i64>, ptr addrspace(5) %alloca, i32 %b
  %load = load <4 x i64>, ptr addrspace(5) %gep, align 32
  store <4 x i64> %load, ptr %ptr, align 32
  ret void
}
