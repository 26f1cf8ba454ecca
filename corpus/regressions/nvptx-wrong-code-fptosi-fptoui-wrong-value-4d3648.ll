; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx wrong value [fptosi/fptoui]
; SYMPTOM: wrong-code: nvptx wrong value
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define i1 @test(float %a) {
entry:
  %sat = call i1 @llvm.fptoui.sat.i1.f32(float %a)
  ret i1 %sat
}

declare i1 @llvm.fptoui.sat.i1.f32(float)
