; VERDICT: assembler
; SIGNATURE: llvm-mc: only one unique literal operand is allowed in v_*
; SYMPTOM: llvm-mc: only one unique literal operand is allowed in v_*
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define i32 @test(i32 %a) {
entry:
  %alignbyte = call i32 @llvm.amdgcn.alignbyte(i32 -1568321700, i32 %a, i32 -1568321700)
  ret i32 %alignbyte
}

declare i32 @llvm.amdgcn.alignbyte(i32, i32, i32)
