; VERDICT: verifier
; SIGNATURE: Bad machine code: Instruction ending live segment doesn't read the register at COPY after SI Whole Quad Mode
; SYMPTOM: Bad machine code: Instruction ending live segment doesn't read the register at COPY after SI Whole Quad Mode
; PASS: SI Whole Quad Mode
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -O0 -verify-machineinstrs < %s

define i32 @test(i32 %a, i32 %b) {
entry:
  %set = call i32 @llvm.amdgcn.set.inactive.i32(i32 %a, i32 %b)
  ret i32 %set
}

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
