; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 -mattr=+ptx88 < %s

; A packed vector is split before a loop that reads it whole.
define float @accumulate(ptr addrspace(1) %fixed.table, <2 x float> %start, ptr addrspace(1) %out) {
entry:
  %step = load <2 x float>, ptr addrspace(1) %fixed.table, align 8
  %first = extractelement <2 x float> %step, i32 0
  store float %first, ptr addrspace(1) %out, align 4
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <2 x float> [ %start, %entry ], [ %more, %loop ]
  %more = fadd <2 x float> %sum, %step
  %next = add nuw i32 %round, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done

done:
  %second = extractelement <2 x float> %more, i32 1
  ret float %second
}
