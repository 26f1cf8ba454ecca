; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [add, and/or/xor, lshr, shl]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 < %s

define i32 @test(i32 %a, i32 %b) {
entry:
  %trunc = trunc i32 %a to i8
  %zext = zext i8 %trunc to i32
  %lshr = lshr i32 %b, 24
  %shl = shl i32 %lshr, 8
  %add = add i32 %zext, %shl
  %lshr1 = lshr i32 %b, 24
  %trunc1 = trunc i32 %lshr1 to i8
  %sext = sext i8 %trunc1 to i32
  %shl1 = shl i32 %sext, 16
  %add1 = add i32 %add, %shl1
  %shl2 = shl i32 %a, 24
  %or = or i32 %add1, %shl2
  ret i32 %or
}
