; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define <2 x i16> @read_later(<2 x i16> %pair) {
entry:
  %low = extractelement <2 x i16> %pair, i32 0
  %small = icmp slt i16 %low, 7
  br i1 %small, label %double, label %zero
double:
  %sum = add <2 x i16> %pair, %pair
  ret <2 x i16> %sum
zero:
  ret <2 x i16> zeroinitializer
}
