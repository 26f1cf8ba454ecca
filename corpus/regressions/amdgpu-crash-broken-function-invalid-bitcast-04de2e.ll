; VERDICT: crash
; SIGNATURE: Broken function: Invalid bitcast
; SYMPTOM: Broken function: Invalid bitcast
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

define void @test(<2 x i24> %a, <2 x i24> %b, i1 %cond, ptr %ptr) {
entry:
  br label %bb

bb:
  %phi = phi <2 x i24> [ %a, %entry ], [ %add, %bb ]
  %add = add <2 x i24> %phi, %b
  br i1 %cond, label %bb, label %exit

exit:
  store <2 x i24> %add, ptr %ptr, align 8
  ret void
}
