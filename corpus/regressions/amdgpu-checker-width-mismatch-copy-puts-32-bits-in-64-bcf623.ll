; VERDICT: checker
; SIGNATURE: width mismatch: COPY puts 32 bits in 64 after instruction-select
; SYMPTOM: width mismatch: COPY puts 32 bits in 64 after instruction-select
; PASS: InstructionSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

define i64 @test(i32 %a) {
entry:
  %zext = zext i32 %a to i64
  %mul = mul i64 %zext, 255
  ret i64 %mul
}
