; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [ctlz]
; SYMPTOM: wrong-code: amdgpu wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define i16 @test(i16 %a) {
entry:
  %cmp = icmp eq i16 %a, 0
  %ctlz = call i16 @llvm.ctlz.i16(i16 %a, i1 true)
  %select = select i1 %cmp, i16 -1, i16 %ctlz
  ret i16 %select
}

declare i16 @llvm.ctlz.i16(i16, i1)
