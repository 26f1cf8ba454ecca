; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s

; Lanes leave a loop at different times, with a uniform branch inside it.
define <4 x i8> @stir(<4 x i8> %bytes, i32 %rounds, i32 inreg %mode) {
entry:
  %safe = and i32 %rounds, 3
  %safe1 = icmp sgt i32 %mode, 0
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %latch ]
  %state = phi <4 x i8> [ %bytes, %entry ], [ %merged, %latch ]
  br i1 %safe1, label %rotate, label %latch

rotate:
  %rotated = shufflevector <4 x i8> %state, <4 x i8> %bytes, <4 x i32> <i32 1, i32 2, i32 7, i32 0>
  br label %latch

latch:
  %chosen = phi <4 x i8> [ %rotated, %rotate ], [ %state, %loop ]
  %merged = add <4 x i8> %chosen, <i8 1, i8 -128, i8 0, i8 127>
  %next = add nuw i32 %round, 1
  %again = icmp ult i32 %round, %safe
  br i1 %again, label %loop, label %done

done:
  ret <4 x i8> %merged
}
