; VERDICT: verifier
; SIGNATURE: Bad machine code: Invalid register class: v_accvgpr_write with an SGPR is not supported on this GPU at V_ACCVGPR_WRITE after SI Fold Operands
; SYMPTOM: Bad machine code: Invalid register class: v_accvgpr_write with an SGPR is not supported on this GPU at V_ACCVGPR_WRITE after SI Fold Operands
; PASS: SI Fold Operands
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -global-isel -verify-machineinstrs < %s

define float @test(<4 x half> %a, <4 x half> %b, <4 x float> %c, i1 %cond) {
entry:
  br label %bb

bb:
  %phi = phi float [ 3.000000e+00, %entry ], [ %elt, %bb ]
  %mfma = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %b, <4 x float> %c, i32 0, i32 0, i32 0)
  %elt = extractelement <4 x float> %mfma, i64 0
  br i1 %cond, label %bb, label %exit

exit:
  ret float %phi
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half>, <4 x half>, <4 x float>, i32, i32, i32)
