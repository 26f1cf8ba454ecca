; VERDICT: verifier
; SIGNATURE: Bad machine code: Copy Instruction is illegal with mismatching types at COPY after RegBankSelect
; SYMPTOM: Bad machine code: Copy Instruction is illegal with mismatching types at COPY after RegBankSelect
; PASS: RegBankSelect
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 -global-isel -verify-machineinstrs < %s

define <2 x i16> @test(<2 x i16> %a, i32 %b, i32 %c) {
entry:
  %permlanex = call <2 x i16> @llvm.amdgcn.permlanex16.v2i16(<2 x i16> zeroinitializer, <2 x i16> %a, i32 %b, i32 %c, i1 false, i1 true)
  ret <2 x i16> %permlanex
}

declare <2 x i16> @llvm.amdgcn.permlanex16.v2i16(<2 x i16>, <2 x i16>, i32, i32, i1, i1)
