; VERDICT: crash
; SIGNATURE: Cannot select: scalar_to_vector
; SYMPTOM: Cannot select: scalar_to_vector
; PASS: NVPTX DAG->DAG Pattern Instruction Selection
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define <4 x i16> @test(float %a, <4 x i16> %b) {
entry:
  %cast = bitcast float %a to <2 x i16>
  %elt = extractelement <2 x i16> %cast, i32 1
  %ins = insertelement <4 x i16> %b, i16 %elt, i64 0
  %shuffle = shufflevector <4 x i16> %ins, <4 x i16> poison, <4 x i32> zeroinitializer
  ret <4 x i16> %shuffle
}
