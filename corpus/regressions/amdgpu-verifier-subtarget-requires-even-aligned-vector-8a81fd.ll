; VERDICT: verifier
; SIGNATURE: Bad machine code: Subtarget requires even aligned vector registers at V_PK_MOV after Post-RA pseudo instruction expansion pass
; SYMPTOM: Bad machine code: Subtarget requires even aligned vector registers at V_PK_MOV after Post-RA pseudo instruction expansion pass
; PASS: Post-RA pseudo instruction expansion pass
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel -verify-machineinstrs < %s

define void @test(i64 %a, ptr addrspace(1) %ptr, i32 %b) {
entry:
  %gep = getelementptr i8, ptr addrspace(1) %ptr, i32 4
  store i32 %b, ptr addrspace(1) %gep, align 4
  %gep1 = getelementptr i8, ptr addrspace(1) %ptr, i32 8
  store i64 0, ptr addrspace(1) %gep1, align 8
  ret void
}
