; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at EXIT_STRICT_WQM after Virtual Register Rewriter
; SYMPTOM: Bad machine code: Using an undefined physical register at EXIT_STRICT_WQM after Virtual Register Rewriter
; PASS: Virtual Register Rewriter
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -verify-machineinstrs < %s

define amdgpu_ps i32 @test(i1 %cond) {
entry:
  call void @llvm.amdgcn.wqm.demote(i1 %cond)
  %call = call amdgpu_gfx i32 @callee()
  %strict = call i32 @llvm.amdgcn.strict.wqm.i32(i32 %call)
  ret i32 %strict
}

declare void @llvm.amdgcn.wqm.demote(i1)

declare amdgpu_gfx i32 @callee()

declare i32 @llvm.amdgcn.strict.wqm.i32(i32)
