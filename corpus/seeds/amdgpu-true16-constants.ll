; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+real-true16 < %s

; 16-bit constants pass through a select, a phi and a bitcast on their way into 32-bit registers.
define <2 x half> @pick(half %x, i32 %mode) {
entry:
  %negative = fcmp olt half %x, 0xH0000
  %factor = select i1 %negative, half 0xH4400, half 0xH3C00
  %safe = icmp ugt i32 %mode, 7
  br i1 %safe, label %scale, label %join

scale:
  %scaled = fmul half %x, %factor
  %bits = bitcast half %scaled to i16
  br label %join

join:
  %low = phi i16 [ %bits, %scale ], [ 15360, %entry ]
  %pair = insertelement <2 x i16> <i16 0, i16 -16384>, i16 %low, i32 0
  %result = bitcast <2 x i16> %pair to <2 x half>
  ret <2 x half> %result
}
