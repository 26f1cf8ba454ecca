; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu fault [call, store, GlobalISel, global]
; SYMPTOM: wrong-code: amdgpu fault
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

@data = addrspace(3) global i32 poison, align 4

define void @callee(i32 %a) {
entry:
  store i32 %a, ptr addrspace(3) @data, align 4
  ret void
}

define amdgpu_kernel void @test(i32 %a) {
entry:
  call void @callee(i32 %a)
  ret void
}
