; VERDICT: assembler
; SIGNATURE: ptxas: Unexpected instruction types specified for 'sust.p'
; SYMPTOM: ptxas: Unexpected instruction types specified for 'sust.p'
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 -mattr=+ptx83 < %s

define void @test(i64 %a, i32 %b, i32 %c, i16 %d) {
entry:
  call void @llvm.nvvm.sust.p.1d.array.i8.trap(i64 %a, i32 %b, i32 %c, i16 %d)
  ret void
}

declare void @llvm.nvvm.sust.p.1d.array.i8.trap(i64, i32, i32, i16)
