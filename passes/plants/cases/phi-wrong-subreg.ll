; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s

define amdgpu_kernel void @first_of_product(ptr addrspace(1) %matrix, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr <4 x i32>, ptr addrspace(1) %matrix, i32 %id
  %start = load <4 x i32>, ptr addrspace(1) %mine
  %wanted = icmp slt i32 %n, 5
  br i1 %wanted, label %multiply, label %exit
multiply:
  %product = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 1, i64 2, <4 x i32> %start, i32 0, i32 0, i32 0)
  %first = extractelement <4 x i32> %product, i32 0
  br label %exit
exit:
  %result = phi i32 [ 0, %entry ], [ %first, %multiply ]
  store i32 %result, ptr addrspace(1) %mine
  ret void
}
