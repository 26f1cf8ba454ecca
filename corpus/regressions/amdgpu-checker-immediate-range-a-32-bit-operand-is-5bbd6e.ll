; VERDICT: checker
; SIGNATURE: immediate range: a 32-bit operand is spelled zero-extended after si-fix-sgpr-copies
; SYMPTOM: immediate range: a 32-bit operand is spelled zero-extended after si-fix-sgpr-copies
; PASS: SI Fix SGPR copies
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define amdgpu_kernel void @test(<2 x bfloat> %a, <2 x bfloat> %b, ptr %ptr, <2 x i16> %c) {
entry:
  %fadd = fadd <2 x bfloat> %a, %b
  %gep = getelementptr i8, ptr %ptr, i32 24
  store <2 x bfloat> %fadd, ptr %gep, align 4
  %gep1 = getelementptr i8, ptr %ptr, i32 28
  store <2 x i16> %c, ptr %gep1, align 4
  ret void
}
