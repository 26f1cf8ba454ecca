; VERDICT: crash
; SIGNATURE: failed to find free scratch register
; SYMPTOM: failed to find free scratch register
; PASS: Prologue/Epilogue Insertion & Frame Finalization
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define void @test(ptr %ptr, i32 %a, i32 %b, ptr %ptr1, ptr %ptr2, ptr %ptr3, ptr %ptr4, ptr %ptr5, ptr %ptr6, ptr %ptr7, ptr %ptr8, ptr %ptr9, ptr %ptr10, ptr %ptr11, ptr %ptr12, ptr %ptr13, ptr %ptr14) #0 {
entry:
  %call = call i32 %ptr12(ptr %ptr, i32 %a, i32 %b, ptr %ptr1, ptr %ptr2, ptr %ptr3, ptr %ptr4, ptr %ptr5, ptr %ptr6, ptr %ptr7, ptr %ptr8, ptr %ptr9, ptr %ptr10, ptr %ptr11)
  store ptr %ptr13, ptr %ptr14, align 8
  ret void
}

attributes #0 = { "amdgpu-waves-per-eu"="8" }
