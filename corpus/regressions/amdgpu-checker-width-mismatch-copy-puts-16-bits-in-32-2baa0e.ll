; VERDICT: checker
; SIGNATURE: width mismatch: COPY puts 16 bits in 32 after instruction-select
; SYMPTOM: width mismatch: COPY puts 16 bits in 32 after instruction-select
; PASS: InstructionSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define void @test(ptr %ptr, ptr %ptr1) {
entry:
  %load = load i16, ptr %ptr, align 2
  store i16 0, ptr %ptr1, align 2
  %gep = getelementptr i8, ptr %ptr1, i32 2
  store i16 %load, ptr %gep, align 2
  ret void
}
