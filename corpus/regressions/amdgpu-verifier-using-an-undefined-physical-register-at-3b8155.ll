; VERDICT: verifier
; SIGNATURE: Bad machine code: Using an undefined physical register at V_MOV after SI Shrink Instructions
; SYMPTOM: Bad machine code: Using an undefined physical register at V_MOV after SI Shrink Instructions
; PASS: SI Shrink Instructions
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -verify-machineinstrs < %s

define <4 x i32> @test(i16 %a, <4 x i16> %b, <4 x i32> %c, <2 x i16> %d, <2 x i32> %e, <2 x i16> %f) {
entry:
  %call = call <2 x i32> @callee(<2 x i16> %d, <2 x i32> %e)
  %call1 = call <2 x i32> @callee(<2 x i16> %f, <2 x i32> %call)
  ret <4 x i32> %c
}

define <2 x i32> @callee(<2 x i16> %a, <2 x i32> %b) {
entry:
  %zext = zext <2 x i16> %a to <2 x i32>
  %add = add <2 x i32> %zext, %b
  ret <2 x i32> %add
}
