; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu fault [alloca, getelementptr, store]
; SYMPTOM: wrong-code: amdgpu fault
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define void @test(i32 %a, i32 %b, i32 %c) {
entry:
  %alloca = alloca i32, i32 %a, align 2, addrspace(5)
  %gep = getelementptr i32, ptr addrspace(5) %alloca, i32 %b
  store i32 %c, ptr addrspace(5) %gep, align 2
  ret void
}
