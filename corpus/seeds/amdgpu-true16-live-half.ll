; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+real-true16 < %s

; A constant replaces one half of a register while the other half is live.
define i32 @stamp(<2 x i16> %pair, i16 %limit, i16 inreg %uniform) {
entry:
  %bumped = add <2 x i16> %pair, <i16 1, i16 -17>
  %low = extractelement <2 x i16> %bumped, i32 0
  %safe = icmp ult i16 %low, %limit
  br i1 %safe, label %replace, label %join

replace:
  %stamped = insertelement <2 x i16> %bumped, i16 1234, i32 0
  br label %join

join:
  %merged = phi <2 x i16> [ %stamped, %replace ], [ %bumped, %entry ]
  %word = bitcast <2 x i16> %merged to i32
  %wide = zext i16 %uniform to i32
  %result = xor i32 %word, %wide
  ret i32 %result
}
