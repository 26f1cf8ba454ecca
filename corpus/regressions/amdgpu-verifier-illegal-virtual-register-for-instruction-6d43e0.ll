; VERDICT: verifier
; SIGNATURE: Bad machine code: Illegal virtual register for instruction at V_FMAC after Instruction Selection
; SYMPTOM: Bad machine code: Illegal virtual register for instruction at V_FMAC after Instruction Selection
; PASS: Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -verify-machineinstrs < %s

define amdgpu_kernel void @test(i1 %cond, half %a, half %b, half %c, half %d, ptr %ptr) {
entry:
  %select = select i1 %cond, half %a, half %b
  %fmul = fmul contract half %select, %c
  %fadd = fadd contract half %fmul, %d
  store half %fadd, ptr %ptr, align 2
  ret void
}
