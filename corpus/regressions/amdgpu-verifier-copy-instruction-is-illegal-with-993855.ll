; VERDICT: verifier
; SIGNATURE: Bad machine code: Copy Instruction is illegal with mismatching types at COPY after AMDGPUPostLegalizerCombiner
; SYMPTOM: Bad machine code: Copy Instruction is illegal with mismatching types at COPY after AMDGPUPostLegalizerCombiner
; PASS: AMDGPUPostLegalizerCombiner
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel -verify-machineinstrs < %s

define void @test(<2 x i16> %a, ptr %ptr) {
entry:
  %cast = bitcast <2 x i16> %a to <4 x i8>
  store <4 x i8> %cast, ptr %ptr, align 4
  ret void
}
