; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [getelementptr, store, half, inreg]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define void @test(half inreg %a, ptr %ptr) {
entry:
  store half %a, ptr %ptr, align 2
  %gep = getelementptr i8, ptr %ptr, i32 2
  store half 0xH8000, ptr %gep, align 2
  ret void
}
