; VERDICT: verifier
; SIGNATURE: Bad machine code: No live subrange at use at COPY after SI Form memory clauses
; SYMPTOM: Bad machine code: No live subrange at use at COPY after SI Form memory clauses
; PASS: SI Form memory clauses
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx810 -verify-machineinstrs < %s

define void @test(ptr %ptr, <2 x float> %a, float %b, ptr %ptr1) {
entry:
  %atomicrmw = atomicrmw fadd ptr %ptr, <2 x float> %a monotonic, align 8
  %call = call <2 x float> %ptr1(float %b, <2 x float> %atomicrmw)
  ret void
}
