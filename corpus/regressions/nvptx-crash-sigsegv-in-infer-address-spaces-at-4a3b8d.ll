; VERDICT: crash
; SIGNATURE: SIGSEGV in Infer address spaces at InferAddressSpacesImpl::appendsFlatAddressExpressionToPostorderStack
; SYMPTOM: SIGSEGV in Infer address spaces at InferAddressSpacesImpl::appendsFlatAddressExpressionToPostorderStack
; PASS: Infer address spaces
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 < %s

define ptx_kernel void @test(ptr byval(i32) %ptr, i32 %a, i32 %b, i32 %c) {
entry:
  %gep = getelementptr i8, ptr %ptr, i32 %a
  %cmpxchg = cmpxchg ptr %gep, i32 %b, i32 %c monotonic monotonic, align 4
  ret void
}
