; VERDICT: verifier
; SIGNATURE: Bad machine code: No live segment at use at S after SI Whole Quad Mode
; SYMPTOM: Bad machine code: No live segment at use at S after SI Whole Quad Mode
; PASS: SI Whole Quad Mode
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -verify-machineinstrs < %s

define amdgpu_ps i64 @test(float %a, i64 %b) {
entry:
  %cmp = fcmp oeq float %a, 0.000000e+00
  call void @llvm.amdgcn.kill(i1 %cmp)
  %add = add i64 %b, 7898881565122376716
  ret i64 %add
}

declare void @llvm.amdgcn.kill(i1)
