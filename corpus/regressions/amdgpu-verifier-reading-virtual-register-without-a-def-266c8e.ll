; VERDICT: verifier
; SIGNATURE: Bad machine code: Reading virtual register without a def at BUNDLE after Post-RA pseudo instruction expansion pass
; SYMPTOM: Bad machine code: Reading virtual register without a def at BUNDLE after Post-RA pseudo instruction expansion pass
; PASS: Post-RA pseudo instruction expansion pass
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O1 -verify-machineinstrs < %s

define amdgpu_kernel void @test(i1 %cond, <8 x i64> %a, ptr %ptr) {
entry:
  br label %bb

bb:
  %phi = phi i32 [ 0, %entry ], [ %xor, %bb ]
  %xor = xor i32 %phi, 0
  br i1 %cond, label %bb, label %exit

exit:
  %elt = extractelement <8 x i64> %a, i32 %xor
  store i64 %elt, ptr %ptr, align 8
  ret void
}
