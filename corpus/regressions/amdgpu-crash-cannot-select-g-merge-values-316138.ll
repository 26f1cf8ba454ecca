; VERDICT: crash
; SIGNATURE: cannot select: G_MERGE_VALUES
; SYMPTOM: cannot select: G_MERGE_VALUES
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define void @test(<3 x i8> %a, ptr %ptr) {
entry:
  store <3 x i8> %a, ptr %ptr, align 4
  ret void
}
