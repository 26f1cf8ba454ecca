; VERDICT: verifier
; SIGNATURE: Bad machine code: Non-terminator instruction after the first terminator at S_SETREG after SI insert wait instructions
; SYMPTOM: Bad machine code: Non-terminator instruction after the first terminator at S_SETREG after SI insert wait instructions
; PASS: SI insert wait instructions
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -verify-machineinstrs < %s

declare void @callee()

define void @test() #0 {
entry:
  tail call void @callee()
  ret void
}

attributes #0 = { "amdgpu-expert-scheduling-mode"="true" }
