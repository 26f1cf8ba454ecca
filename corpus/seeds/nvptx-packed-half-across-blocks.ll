; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx85 < %s

; A loaded packed vector is taken apart in one block and used whole in another.
define <2 x half> @scale(ptr addrspace(1) %fixed.table, <2 x half> %factor) {
entry:
  %pair = load <2 x half>, ptr addrspace(1) %fixed.table, align 4
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %safe = fcmp olt half %low, %high
  br i1 %safe, label %rising, label %join

rising:
  %scaled = fmul <2 x half> %pair, %factor
  br label %join

join:
  %result = phi <2 x half> [ %scaled, %rising ], [ %factor, %entry ]
  ret <2 x half> %result
}
