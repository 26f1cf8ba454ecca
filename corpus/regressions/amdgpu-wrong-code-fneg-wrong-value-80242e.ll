; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [fneg] in structurizecfg
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: structurizecfg
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s

define float @test(i32 %a, float %b, float %c) {
entry:
  switch i32 %a, label %bb [
    i32 -1, label %bb1
    i32 1220, label %bb2
  ]

bb:
  %fneg = fneg float %b
  br label %exit

bb1:
  br label %exit

bb2:
  br label %exit

exit:
  %phi = phi float [ %fneg, %bb ], [ %c, %bb1 ], [ %b, %bb2 ]
  ret float %phi
}
