; VERDICT: hang
; SIGNATURE: no result in Lower buffer fat pointer operations to buffer resources [load, aggregate, buffer pointer]
; SYMPTOM: no result in Lower buffer fat pointer operations to buffer resources
; PASS: Lower buffer fat pointer operations to buffer resources
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define { [1 x i32] } @test(ptr addrspace(7) %ptr) {
entry:
  %load = load { [1 x i32] }, ptr addrspace(7) %ptr, align 4
  ret { [1 x i32] } %load
}
