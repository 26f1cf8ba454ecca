; VERDICT: crash
; SIGNATURE: SIGSEGV in SI Peephole SDWA at SDWADstOperand::canCombineSelections
; SYMPTOM: SIGSEGV in SI Peephole SDWA at SDWADstOperand::canCombineSelections
; PASS: SI Peephole SDWA
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define bfloat @test(i32 %a, bfloat %b) {
entry:
  %cvt = call <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32 %a, i1 true)
  %elt = extractelement <2 x float> %cvt, i64 0
  %cast = bitcast float %elt to i32
  %trunc = trunc i32 %cast to i16
  %cast1 = bitcast i16 %trunc to bfloat
  %fadd = fadd bfloat %b, %cast1
  ret bfloat %fadd
}

declare <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32, i1)
