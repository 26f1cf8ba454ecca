; VERDICT: verifier
; SIGNATURE: Bad machine code: Multiple connected components in live interval after Register Coalescer
; SYMPTOM: Bad machine code: Multiple connected components in live interval after Register Coalescer
; PASS: Register Coalescer
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -verify-machineinstrs < %s

define i256 @test(i16 %a, i256 %b, ptr %ptr, i1 %cond) {
entry:
  %zext = zext i16 %a to i256
  %urem = urem i256 %zext, %b
  %trunc = trunc i256 %urem to i32
  store i32 %trunc, ptr %ptr, align 4
  br label %bb

bb:
  br i1 %cond, label %bb, label %exit

exit:
  %shl = shl i256 %urem, 248
  ret i256 %shl
}
