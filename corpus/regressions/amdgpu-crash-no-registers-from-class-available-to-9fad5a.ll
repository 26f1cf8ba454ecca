; VERDICT: crash
; SIGNATURE: no registers from class available to allocate
; SYMPTOM: no registers from class available to allocate
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 < %s

define i64 @test(<32 x i32> %a, ptr %ptr, i64 %b) {
entry:
  store <32 x i32> %a, ptr %ptr, align 128
  %strict = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %b)
  ret i64 %strict
}

declare i64 @llvm.amdgcn.strict.wwm.i64(i64)
