; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx85 -O3 < %s

define ptx_kernel void @f(<1 x i65> %a, ptr addrspace(1) noalias %fixed.table, ptr addrspace(1) noalias %p) {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %out = getelementptr inbounds [64 x i8], ptr addrspace(1) %p, i32 %lane
  %v = call <1 x i65> @llvm.fshr.v1i65(<1 x i65> %a, <1 x i65> %a, <1 x i65> %a)
  %at = getelementptr i8, ptr addrspace(1) %fixed.table, i32 32
  %v1 = load <8 x i35>, ptr addrspace(1) %at, align 16
  %v2 = trunc <8 x i35> %v1 to <8 x i32>
  %v3 = ashr <8 x i32> %v2, splat (i32 31)
  %v4 = sext <8 x i32> %v3 to <8 x i35>
  %v5 = and <8 x i35> %v1, %v4
  %v6 = mul <1 x i65> splat (i65 -11175490532339405086), %v
  %v7 = trunc <1 x i65> %v6 to <1 x i35>
  %v8 = add <1 x i35> %v7, splat (i35 9)
  store <8 x i35> %v5, ptr addrspace(1) %out, align 16
  %at1 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 40
  store <1 x i35> %v8, ptr addrspace(1) %at1, align 8
  ret void
}

declare <1 x i65> @llvm.fshr.v1i65(<1 x i65>, <1 x i65>, <1 x i65>)

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
