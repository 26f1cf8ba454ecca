; VERDICT: checker
; SIGNATURE: width mismatch: COPY puts 32 bits in 16 after amdgpu-isel
; SYMPTOM: width mismatch: COPY puts 32 bits in 16 after amdgpu-isel
; PASS: AMDGPU DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 < %s

define void @test(i16 %a, ptr %ptr) {
entry:
  store i16 %a, ptr %ptr, align 2
  ret void
}
