; VERDICT: crash
; SIGNATURE: Broken function: Both operands to ICmp instruction are not of the same type
; SYMPTOM: Broken function: Both operands to ICmp instruction are not of the same type
; PASS: Module Verifier
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_75 < %s

define <4 x i1> @test(<4 x i24> %a) {
entry:
  %alloca = alloca <4 x i32>, align 16
  store <4 x i32> splat (i32 1), ptr %alloca, align 16
  %load = load <4 x i24>, ptr %alloca, align 16
  %cmp = icmp eq <4 x i24> %a, %load
  ret <4 x i1> %cmp
}
