; VERDICT: crash
; SIGNATURE: Broken function: Invalid operands for select instruction
; SYMPTOM: Broken function: Invalid operands for select instruction
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define i16 @test(<2 x i1> %a) {
entry:
  %select = select <2 x i1> %a, <2 x i8> splat (i8 1), <2 x i8> zeroinitializer
  %cast = bitcast <2 x i8> %select to i16
  %add = add i16 %cast, 1
  ret i16 %add
}
