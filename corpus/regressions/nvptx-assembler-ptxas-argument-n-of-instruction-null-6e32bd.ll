; VERDICT: assembler
; SIGNATURE: ptxas: Argument -N of instruction '(null)': value 'N' out of range, expected to be in range [N..N]
; SYMPTOM: ptxas: Argument -N of instruction '(null)': value 'N' out of range, expected to be in range [N..N]
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define void @test() {
entry:
  call void @llvm.nvvm.pm.event.mask(i16 -17554)
  ret void
}

declare void @llvm.nvvm.pm.event.mask(i16)
