; VERDICT: verifier
; SIGNATURE: Bad machine code: VOP3 instruction uses literal at V_FMAC after Peephole Optimizations
; SYMPTOM: Bad machine code: VOP3 instruction uses literal at V_FMAC after Peephole Optimizations
; PASS: Peephole Optimizations
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -verify-machineinstrs < %s

define double @test(double %a) {
entry:
  %fma = call double @llvm.fma.f64(double 0x400D600000000000, double %a, double 0x4004200000000000)
  ret double %fma
}

declare double @llvm.fma.f64(double, double, double)
