; VERDICT: verifier
; SIGNATURE: Bad machine code: Multiple virtual register defs in SSA form at G_TRUNC after RegBankSelect
; SYMPTOM: Bad machine code: Multiple virtual register defs in SSA form at G_TRUNC after RegBankSelect
; PASS: RegBankSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel -verify-machineinstrs < %s

define i16 @test(double %a, double %b, double %c, i16 %d) {
entry:
  %mfma = call double @llvm.amdgcn.mfma.f64.4x4x4f64(double %a, double %b, double %c, i32 0, i32 0, i32 0)
  %cast = bitcast double %mfma to i64
  %trunc = trunc i64 %cast to i16
  %add = add i16 %d, %trunc
  ret i16 %add
}

declare double @llvm.amdgcn.mfma.f64.4x4x4f64(double, double, double, i32, i32, i32)
