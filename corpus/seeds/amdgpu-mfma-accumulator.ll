; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s

; A whole accumulator goes round a loop. Small whole numbers keep every sum exact.
define <4 x float> @accumulate(i32 %a, i32 %b) {
entry:
  %safe = and i32 %a, 7
  %safe1 = and i32 %b, 7
  %safe2 = uitofp i32 %safe to float
  %safe3 = uitofp i32 %safe1 to float
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <4 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %more = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %safe2, float %safe3, <4 x float> %sum, i32 0, i32 0, i32 0)
  %next = add nuw i32 %round, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %done

done:
  ret <4 x float> %more
}

declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float, float, <4 x float>, i32, i32, i32)
