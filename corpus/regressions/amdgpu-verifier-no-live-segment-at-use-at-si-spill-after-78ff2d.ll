; VERDICT: verifier
; SIGNATURE: Bad machine code: No live segment at use at SI_SPILL after SI lower SGPR spill instructions
; SYMPTOM: Bad machine code: No live segment at use at SI_SPILL after SI lower SGPR spill instructions
; PASS: SI lower SGPR spill instructions
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -verify-machineinstrs < %s

define void @test(i32 %a, ptr %ptr, i32 %b, i32 %c, ptr %ptr1, ptr %ptr2, i32 %d, i32 %e, ptr %ptr3, { i32, i32 } %f, ptr %ptr4, i64 %g, { i32, i32, i32 } %h, ptr %ptr5, [4 x i32] %a1, i1 %cond, ptr %ptr6) #0 {
entry:
  br i1 %cond, label %bb, label %exit

bb:
  %elt = extractvalue [4 x i32] %a1, 1
  store i32 %elt, ptr %ptr6, align 4
  br label %exit

exit:
  call void @callee()
  ret void
}

define void @callee() {
entry:
  ret void
}

attributes #0 = { "amdgpu-waves-per-eu"="8" }
