; VERDICT: crash
; SIGNATURE: cannot select: G_ATOMICRMW_USUB_SAT
; SYMPTOM: cannot select: G_ATOMICRMW_USUB_SAT
; PASS: InstructionSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

define void @test(ptr %ptr, i32 %a) {
entry:
  %atomicrmw = atomicrmw usub_sat ptr %ptr, i32 %a syncscope("agent") monotonic, align 4
  ret void
}
