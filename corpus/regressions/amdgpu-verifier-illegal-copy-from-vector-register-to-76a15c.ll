; VERDICT: verifier
; SIGNATURE: Bad machine code: illegal copy from vector register to SGPR at COPY after Eliminate PHI nodes for register allocation
; SYMPTOM: Bad machine code: illegal copy from vector register to SGPR at COPY after Eliminate PHI nodes for register allocation
; PASS: Eliminate PHI nodes for register allocation
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -verify-machineinstrs < %s

define void @test(ptr %ptr, i32 %a) {
entry:
  call void (ptr, ...) @callee(ptr inreg %ptr, i32 %a)
  ret void
}

declare void @callee(ptr inreg, ...)
