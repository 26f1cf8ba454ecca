; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx85 < %s

; Packed integers meet in a phi, after a switch on one of their own elements.
define <4 x i8> @choose(ptr %fixed.table, <4 x i8> %bytes) {
entry:
  %pair = load <2 x i16>, ptr %fixed.table, align 4
  %key = extractelement <2 x i16> %pair, i32 1
  %safe = and i16 %key, 3
  switch i16 %safe, label %join [
    i16 1, label %add
    i16 2, label %swap
  ]

add:
  %sum = add <2 x i16> %pair, <i16 255, i16 -16>
  %split = bitcast <2 x i16> %sum to <4 x i8>
  br label %join

swap:
  %swapped = shufflevector <4 x i8> %bytes, <4 x i8> zeroinitializer, <4 x i32> <i32 3, i32 4, i32 1, i32 0>
  br label %join

join:
  %result = phi <4 x i8> [ %bytes, %entry ], [ %split, %add ], [ %swapped, %swap ]
  ret <4 x i8> %result
}
