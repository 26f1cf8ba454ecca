; VERDICT: verifier
; SIGNATURE: Bad machine code: Operand has incorrect register class. at V_MOV after Post-RA pseudo instruction expansion pass
; SYMPTOM: Bad machine code: Operand has incorrect register class. at V_MOV after Post-RA pseudo instruction expansion pass
; PASS: Post-RA pseudo instruction expansion pass
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel -verify-machineinstrs < %s

define void @test(ptr %ptr, i1 %cond) {
entry:
  br label %bb

bb:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb ]
  %phi1 = phi i1 [ false, %entry ], [ %cmp, %bb ]
  store i1 %phi1, ptr %ptr, align 1
  %cmp = icmp eq i32 %phi, 0
  br i1 %cond, label %bb, label %exit

exit:
  ret void
}
