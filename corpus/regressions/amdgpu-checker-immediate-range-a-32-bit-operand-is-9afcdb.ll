; VERDICT: checker
; SIGNATURE: immediate range: a 32-bit operand is spelled zero-extended after finalize-isel
; SYMPTOM: immediate range: a 32-bit operand is spelled zero-extended after finalize-isel
; PASS: Finalize ISel and expand pseudo-instructions
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64,+cumode < %s

define i32 @test(i32 %a) {
entry:
  %wave = call i32 @llvm.amdgcn.wave.reduce.max.i32(i32 %a, i32 0)
  ret i32 %wave
}

declare i32 @llvm.amdgcn.wave.reduce.max.i32(i32, i32)
