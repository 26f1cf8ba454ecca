; VERDICT: checker
; SIGNATURE: immediate range: a 32-bit operand is spelled zero-extended after si-shrink-instructions
; SYMPTOM: immediate range: a 32-bit operand is spelled zero-extended after si-shrink-instructions
; PASS: SI Shrink Instructions
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

define amdgpu_kernel void @test(i62 %a, i62 %b, ptr %ptr) {
entry:
  %add = add i62 %a, %b
  store i62 %add, ptr %ptr, align 8
  ret void
}
