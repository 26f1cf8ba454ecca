; VERDICT: wrong-code
; SIGNATURE: wrong-code: amdgpu wrong value [amdgcn.wave.reduce.add] in early-cse
; SYMPTOM: wrong-code: amdgpu wrong value
; PASS: early-cse
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s

define i32 @test() {
entry:
  %wave = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1, i32 1)
  ret i32 %wave
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)
