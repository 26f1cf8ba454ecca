; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

; One element of an MFMA's result goes round a loop and feeds the next accumulator.
define amdgpu_kernel void @iterate(ptr addrspace(1) %p, i32 %a, i32 %b) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out = getelementptr inbounds [64 x i8], ptr addrspace(1) %p, i32 %lane
  %row = add i32 %a, %lane
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %carried = phi i32 [ 0, %entry ], [ %element, %loop ]
  %start = insertelement <4 x i32> <i32 1, i32 0, i32 2, i32 3>, i32 %carried, i32 1
  %product = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 %row, i32 %b, <4 x i32> %start, i32 0, i32 0, i32 0)
  %element = extractelement <4 x i32> %product, i32 2
  %next = add nuw i32 %round, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done

done:
  store <4 x i32> %product, ptr addrspace(1) %out, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32, i32, <4 x i32>, i32, i32, i32)
