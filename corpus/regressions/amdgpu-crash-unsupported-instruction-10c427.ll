; VERDICT: crash
; SIGNATURE: Unsupported instruction
; SYMPTOM: Unsupported instruction
; PASS: AMDGPU Assembly Printer
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj < %s

define amdgpu_kernel void @test(ptr %ptr, i32 %a, i1 %cond, i32 %b) {
entry:
  %gep = getelementptr i32, ptr %ptr, i32 %a
  br i1 %cond, label %bb, label %exit

bb:
  call void @llvm.trap()
  unreachable

exit:
  store i32 %b, ptr %gep, align 4
  ret void
}

declare void @llvm.trap()
