; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu fault [callbr]
; SYMPTOM: wrong-code: amdgpu fault
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 < %s

define void @test(i1 %cond) {
entry:
  callbr void asm sideeffect "", "!i"()
          to label %bb [label %bb1]

bb:
  br i1 %cond, label %exit, label %bb1

bb1:
  br label %exit

exit:
  ret void
}
