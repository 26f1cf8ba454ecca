; VERDICT: verifier
; SIGNATURE: Bad machine code: Virtual register killed in block, but needed live out. after SI Fold Operands
; SYMPTOM: Bad machine code: Virtual register killed in block, but needed live out. after SI Fold Operands
; PASS: SI Fold Operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs < %s

define void @test(i1 %cond, i32 %a, i32 inreg %b, i1 %cond1) {
entry:
  %alloca = alloca i32, align 4, addrspace(5)
  br label %bb

bb:
  br i1 %cond, label %bb2, label %bb1

bb1:
  %gep = getelementptr i32, ptr addrspace(5) %alloca, i32 0
  store i32 %a, ptr addrspace(5) %gep, align 4
  %gep1 = getelementptr i32, ptr addrspace(5) %alloca, i32 %b
  %load = load volatile i32, ptr addrspace(5) %gep1, align 4
  br label %bb2

bb2:
  br i1 %cond1, label %bb, label %exit

exit:
  ret void
}
