; VERDICT: crash
; SIGNATURE: Broken function: Call parameter type does not match function signature
; SYMPTOM: Broken function: Call parameter type does not match function signature
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 < %s

define { <5 x i16>, <5 x i1> } @test(<5 x i16> %a) {
entry:
  %cast = bitcast <2 x i40> splat (i40 1) to <5 x i16>
  %with = call { <5 x i16>, <5 x i1> } @llvm.uadd.with.overflow.v5i16(<5 x i16> %cast, <5 x i16> %a)
  ret { <5 x i16>, <5 x i1> } %with
}

declare { <5 x i16>, <5 x i1> } @llvm.uadd.with.overflow.v5i16(<5 x i16>, <5 x i16>)
