; VERDICT: checker
; SIGNATURE: width mismatch: COPY puts 16 bits in 32 after si-fold-operands
; SYMPTOM: width mismatch: COPY puts 16 bits in 32 after si-fold-operands
; PASS: SI Fold Operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define amdgpu_kernel void @test(ptr %ptr, <3 x i16> %a, ptr %ptr1) {
entry:
  %load = load <3 x i32>, ptr %ptr, align 16
  %trunc = trunc <3 x i32> %load to <3 x i16>
  %add = add <3 x i16> %trunc, %a
  store <3 x i16> %add, ptr %ptr1, align 8
  ret void
}
