; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [br, getelementptr, load, phi, store]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define amdgpu_kernel void @test(ptr addrspace(1) %ptr, ptr %ptr1, i1 %cond, i16 %a, ptr addrspace(1) %ptr2) {
entry:
  %load = load i16, ptr addrspace(1) %ptr, align 2
  %load1 = load i16, ptr %ptr1, align 2
  br i1 %cond, label %bb, label %exit

bb:
  br label %exit

exit:
  %phi = phi i16 [ %load1, %bb ], [ %a, %entry ]
  %gep = getelementptr i8, ptr addrspace(1) %ptr2, i32 4
  store i16 %phi, ptr addrspace(1) %gep, align 2
  %gep1 = getelementptr i8, ptr addrspace(1) %ptr2, i32 6
  store i16 %load, ptr addrspace(1) %gep1, align 2
  ret void
}
