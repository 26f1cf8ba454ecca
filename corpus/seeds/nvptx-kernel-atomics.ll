; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx85 < %s

; A kernel whose lanes each own a slot, and share one counter.
@weights = addrspace(4) constant [4 x i16] [i16 3, i16 -1, i16 256, i16 -32768]

define ptx_kernel void @count(ptr %p, ptr addrspace(1) %total, i16 %bias) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane.slot = getelementptr inbounds [64 x i8], ptr %p, i32 %lane
  %safe = and i32 %lane, 3
  %at = getelementptr inbounds [4 x i16], ptr addrspace(4) @weights, i32 0, i32 %safe
  %weight = load i16, ptr addrspace(4) %at, align 2
  %biased = add i16 %weight, %bias
  %old = atomicrmw umax ptr %lane.slot, i16 %biased syncscope("block") monotonic, align 2
  %wide = zext i16 %old to i32
  %part = atomicrmw add ptr addrspace(1) %total, i32 %wide monotonic, align 4
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
