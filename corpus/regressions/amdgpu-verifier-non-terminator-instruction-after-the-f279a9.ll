; VERDICT: verifier
; SIGNATURE: Bad machine code: Non-terminator instruction after the first terminator at SI_SPILL after Fast Register Allocator
; SYMPTOM: Bad machine code: Non-terminator instruction after the first terminator at SI_SPILL after Fast Register Allocator
; PASS: Fast Register Allocator
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O0 -verify-machineinstrs < %s

define void @test(i1 %cond) {
entry:
  br label %bb

bb:
  callbr void asm sideeffect "", "!i"()
          to label %bb1 [label %bb1]

bb1:
  br i1 %cond, label %bb, label %exit

exit:
  ret void
}
