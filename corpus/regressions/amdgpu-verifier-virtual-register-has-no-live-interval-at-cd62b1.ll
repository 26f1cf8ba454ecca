; VERDICT: verifier
; SIGNATURE: Bad machine code: Virtual register has no live interval at S_AND_SAVEEXEC after SI Whole Quad Mode
; SYMPTOM: Bad machine code: Virtual register has no live interval at S_AND_SAVEEXEC after SI Whole Quad Mode
; PASS: SI Whole Quad Mode
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs < %s

define amdgpu_ps i32 @test(i1 %cond, i32 %a, <2 x half> %b, <2 x half> %c, i32 %d) {
entry:
  call void @llvm.amdgcn.kill(i1 %cond)
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %a)
  call void @llvm.amdgcn.exp.compr.v2f16(i32 3, i32 15, <2 x half> %b, <2 x half> %c, i1 false, i1 true)
  %set = call i32 @llvm.amdgcn.set.inactive.i32(i32 %wqm, i32 %d)
  %strict = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %set)
  ret i32 %strict
}

declare void @llvm.amdgcn.kill(i1)

declare i32 @llvm.amdgcn.wqm.i32(i32)

declare void @llvm.amdgcn.exp.compr.v2f16(i32, i32, <2 x half>, <2 x half>, i1, i1)

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)

declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
